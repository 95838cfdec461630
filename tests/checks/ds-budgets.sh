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
