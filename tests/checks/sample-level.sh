#!/bin/bash
# The sample level is sealed, converts without a warning, has no crack, and looks right.
. tests/checks/lib/common.sh
need_shared

sample=docs/examples/cellar.map
luncheck=(/usr/bin/python3 "$shared/tools/luncheck.py")
quietly "$levelc" --strict --set optimize.require_seal=true "$sample" -o "$scratch/cellar.lun" -o "$scratch/cellar.glb"
"${luncheck[@]}" stats "$scratch/cellar.lun" | tee "$scratch/stats"
grep -q '"cracks": 0\b' "$scratch/stats" || fail "it has cracks"

# A trigger with a type number keeps its faces for the game, and the checker would take them for walls.
sed 's/trigger_once;8/trigger_once/' "$sample" >"$scratch/seen.map"
quietly "$levelc" "$scratch/seen.map" --textures docs/examples/textures
"${luncheck[@]}" look --strict --textures docs/examples/textures "$scratch/seen.map" "$scratch/seen.lun"
