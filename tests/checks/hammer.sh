#!/bin/bash
# Real .rmf, .jmf and .vmf files convert with no profile, and the .map of each has every vertex where it was.
. tests/checks/lib/common.sh

need_shared
for level in "$shared"/levels/hammer/*.{rmf,jmf,vmf}; do
    out=$scratch/$(basename "$level")
    quietly "$levelc" "$level" -o "$out.lun" -o "$out.nds" -o "$out.glb" -o "$out.html" -o "$out.map"
    quietly "$levelc" --strict "$out.map" -o "$out.again.lun"
    /usr/bin/python3 -B tests/checks/hammer/vertices.py "$level" "$out.map" || fail "the vertices of $level"
done
