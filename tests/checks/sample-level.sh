#!/bin/bash
# The sample level is sealed, converts without a warning, has no crack, and looks right, also after a way
# through glTF and back.
. tests/checks/lib/common.sh
need_shared

sample=docs/examples/cellar.map
luncheck=(/usr/bin/python3 "$shared/tools/luncheck.py")
quietly "$levelc" --strict --set optimize.require_seal=true "$sample" -o "$scratch/cellar.lun" -o "$scratch/cellar.glb"
"${luncheck[@]}" stats "$scratch/cellar.lun" | tee "$scratch/stats"
grep -q '"cracks": 0\b' "$scratch/stats" || fail "it has cracks"

# A trigger with a type number keeps its faces for the game, and the checker would take them for walls. It knows
# only brushes, so the prop stays out too.
sed 's/trigger_once;8/trigger_once/' "$sample" >"$scratch/seen.map"
quietly "$levelc" "$scratch/seen.map" --set models.place=false --textures docs/examples/textures
"${luncheck[@]}" look --strict --textures docs/examples/textures "$scratch/seen.map" "$scratch/seen.lun"

quietly "$levelc" "$sample" --set models.place=false -o "$scratch/bare.glb"
quietly "$levelc" --strict "$scratch/bare.glb" --set models.place=false -o "$scratch/back.lun"
"${luncheck[@]}" look --strict --textures docs/examples/textures "$sample" "$scratch/back.lun"
