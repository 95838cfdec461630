#!/bin/bash
# Read by other code, the GLB, OBJ, JSON and C header hold the faces and entities of the .lun made in the same run.
. tests/checks/lib/common.sh
need cc c++
need_shared

# agree INPUT [OPTION...]
agree() {
    local out
    out=$(mktemp -d "$scratch/XXXXXX")
    quietly "$levelc" "$@" -o "$out/level.lun" -o "$out/level.glb" -o "$out/level.obj" -o "$out/level.json" -o "$out/level.h"
    local strict=(-Wall -Wextra -Wconversion -pedantic -Werror -I "$out" tests/checks/exports/print_tables.c)
    c++ -x c++ -fsyntax-only "${strict[@]}"
    cc -std=c99 "${strict[@]}" -o "$out/print_tables"
    "$out/print_tables" >"$out/tables.txt"
    PYTHONPATH=$shared/tools /usr/bin/python3 -B tests/checks/exports/compare.py "$out" || fail "$*"
}

agree docs/examples/cellar.map
agree docs/examples/cellar.map --profile lv220c --textures docs/examples/textures
agree docs/examples/cellar.map --set transform.up=y --set transform.scale=0.25
agree tests/checks/exports/names.map
for name in awkward_values far_rotated high_bytes omitted_layer origin_door points_only; do
    agree "$shared/levels/map-cases/$name.map"
done
agree "$shared/levels/quake/lqdm11.map" --textures "$shared/levels/quake/textures"
