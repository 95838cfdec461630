#!/bin/bash
# Each real level fits the DS's memories, no view of it overflows a frame, and the pictures do not pay for that.
. tests/checks/lib/common.sh
need cc
need_shared

quietly cc -std=c99 -O2 -Wall -Wextra -Werror -I"$build/runtime" tests/checks/ds-budgets/pictures.c -lm -o "$scratch/pictures"

for level in "$shared"/levels/quake/*.map; do
    quietly "$levelc" "$level" --textures "$shared/levels/quake/textures" -o "$scratch/level.lunx" \
        --report "$scratch/report.json"
    /usr/bin/python3 -B tests/checks/ds-budgets/judge.py "$level" "$scratch/level.lunx" "$scratch/report.json" ||
        fail "$level"
    "$scratch/pictures" "$scratch/level.lunx" >&2 || fail "$level lacks too much of its picture"
    cp "$scratch/level.lunx" "$scratch/$(basename "$level" .map).lunx"
done

/usr/bin/python3 -B tests/checks/ds-budgets/swap_sets.py "$scratch/lq_e1m1.lunx"
status=0
"$scratch/pictures" "$scratch/lq_e1m1.lunx" >&2 || status=$?
((status == 1)) || fail "zones with the wrong sets were not found out"

# LEVEL MOST: release 1.0 reduced twice as many images.
reduces_few_when_compressing() {
    quietly "$levelc" "$shared/levels/quake/$1.map" --textures "$shared/levels/quake/textures" -o "$scratch/level.lunx" \
        --set lunx.compress=true --set lunx.views=0 --report "$scratch/report.json"
    local reduced
    reduced=$(grep -oP '"reduced_images": ?\K[0-9]+' "$scratch/report.json")
    echo "$1 with compression: $reduced images reduced"
    ((reduced <= $2)) || fail "$1 has more than $2 reduced images"
}
reduces_few_when_compressing lq_e0m1 15
reduces_few_when_compressing lq_e1m1 37
