#!/bin/bash
# Each real level fits the DS's memories, and nearly all of its views fit a frame.
. tests/checks/lib/common.sh
need_shared

for level in "$shared"/levels/quake/*.map; do
    quietly "$levelc" "$level" --textures "$shared/levels/quake/textures" -o "$scratch/level.lunx" \
        --report "$scratch/report.json"
    /usr/bin/python3 -B tests/checks/ds-budgets/judge.py "$level" "$scratch/level.lunx" "$scratch/report.json" ||
        fail "$level"
done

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
