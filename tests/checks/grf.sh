#!/bin/bash
# A .lun and its GRF files, read by the formats' descriptions alone, show what the source images show.
. tests/checks/lib/common.sh
need convert

sample() { quietly "$levelc" docs/examples/cellar.map --textures docs/examples/textures "$@"; }
sample -o "$scratch/source.lun"
for memory in 524288 12288; do
    sample --set lun.texels=stored --set "lunx.texture_memory=$memory" -o "$scratch/a.lun" -o "$scratch/a.grf"
    /usr/bin/python3 -B tests/checks/grf/compare.py "$scratch" docs/examples/textures "$memory" ||
        fail "with $memory bytes for texels"
done
