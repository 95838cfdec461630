#!/bin/bash
# Khronos's validator accepts every glTF export, and Assimp finds the triangles of the .lun in the OBJ and the GLB.
# Under the profile `engine` without its light, no triangles overlap in the second UV set.
. tests/checks/lib/common.sh
need node npm assimp

validator=$build/gltf-validator
[[ -d $validator/node_modules/gltf-validator ]] ||
    quietly npm install --prefix "$validator" --no-audit --no-fund --ignore-scripts gltf-validator@2.0.0-dev.3.10

triangles_in_lun() { od --address-radix=n --format=u4 --endian=little --skip-bytes=16 --read-bytes=4 "$1" | tr -d ' '; }
triangles_in_model() { assimp info "$1" --raw --silent | awk '$1 == "Faces:" { print $2 }'; }

# convert NAME INPUT [OPTION...]
convert() {
    local out=$scratch/$1 model
    quietly "$levelc" "${@:2}" -o "$out.lun" -o "$out.obj" -o "$out.glb"
    for model in "$out.obj" "$out.glb"; do
        [[ $(triangles_in_model "$model") == "$(triangles_in_lun "$out.lun")" ]] ||
            fail "Assimp finds $(triangles_in_model "$model") triangles in $model, not $(triangles_in_lun "$out.lun")"
    done
    echo "$1: $(triangles_in_lun "$out.lun") triangles in the .lun, the OBJ and the GLB"
}

# for_engine NAME INPUT [OPTION...]
for_engine() {
    quietly "$levelc" "${@:2}" --profile engine -o "$scratch/engine/$1.glb"
    quietly "$levelc" "${@:2}" --profile engine --set gltf.lights=none -o "$scratch/engine/$1-unlit.glb"
}

# Judges the files made so far, and clears them away.
judge() {
    local validate=(env "NODE_PATH=$validator/node_modules" node tests/checks/exports/validate.cjs)
    "${validate[@]}" "$scratch"/*.gl*
    "${validate[@]}" --all "$scratch"/engine/*.glb
    /usr/bin/python3 -B tests/checks/exports/lightmap.py "$scratch"/engine/*-unlit.glb
    rm "$scratch"/*.gl* "$scratch"/engine/*
}

mkdir "$scratch/engine"
sample=docs/examples/cellar.map
convert all-faces "$sample" --profile lv220c
convert turned "$sample" --set transform.up=y --set transform.scale=0.03125
convert names tests/checks/exports/names.map
convert from-lun "$scratch/all-faces.lun" --textures docs/examples/textures
convert from-glb "$scratch/turned.glb"
convert from-obj "$scratch/all-faces.obj"
quietly "$levelc" "$sample" -o "$scratch/text.gltf"
quietly "$levelc" "$sample" -o "$scratch/baked.glb" --set gltf.lights=baked
quietly "$levelc" "$sample" -o "$scratch/cells.glb" --set debug.color=cell
quietly "$levelc" "$sample" -o "$scratch/debug.glb" --set debug.color=brush --set debug.tools=true --set debug.removed=true
for_engine sample "$sample"
judge

need_shared
quake=$shared/levels/quake
for level in "$quake"/*.map; do
    name=$(basename "$level" .map)
    convert "$name" "$level" --textures "$quake/textures"
    for_engine "$name" "$level" --textures "$quake/textures"
done
sed 's|cellar/[^ ]*|wall_tan_a|' "$sample" >"$scratch/from-wad.map"
convert from-wad "$scratch/from-wad.map" --textures "$quake/lq_dev_legacy.wad"
[[ -f $scratch/from-wad_textures/wall_tan_a.png ]] || fail "the texture in the WAD was not exported"
quietly "$levelc" "$shared/levels/map-cases/points_only.map" -o "$scratch/no-faces.glb"
judge
