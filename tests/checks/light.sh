#!/bin/bash
# The light of real levels stays near to what their own compilers bake, within the frame budget.
. tests/checks/lib/common.sh

sample() { quietly "$levelc" docs/examples/cellar.map --textures docs/examples/textures "$@"; }
sample -o "$scratch/auto.lunx"
sample --set lunx.gamma=1 -o "$scratch/plain.lunx"
cmp "$scratch/auto.lunx" "$scratch/plain.lunx" || fail "the sample is bright enough, and must be left as it is"
for threads in 1 3; do
    sample --set light.bounce=true --set light.dirt=true -j "$threads" -o "$scratch/$threads.lunx"
done
cmp "$scratch/1.lunx" "$scratch/3.lunx" || fail "the light depends on -j"

need_shared
mkdir "$scratch/real"
for samples in "$shared"/levels/light/*.csv; do
    name=$(basename "$samples" .csv)
    quietly "$levelc" "$shared/levels/quake/$name.map" --textures "$shared/levels/quake/textures" \
        --set light.bounce=true --set light.dirt=true --set lunx.gamma=1 \
        -o "$scratch/level.lunx" --report "$scratch/real/$name.report"
    /usr/bin/python3 -B "$shared/tools/lightcheck.py" "$samples" "$scratch/level.lunx" >"$scratch/real/$name.light"
    quietly "$levelc" "$shared/levels/quake/$name.map" --textures "$shared/levels/quake/textures" \
        --set light.bounce=true --set light.dirt=true --set gltf.gamma=1 --set gltf.lights=lightmap -o "$scratch/level.glb"
    /usr/bin/python3 -B "$shared/tools/lightcheck.py" "$samples" "$scratch/level.glb" >"$scratch/real/$name.lightmap"
done
/usr/bin/python3 -B tests/checks/light/judge.py "$scratch/real" || fail "the light is too far off"
/usr/bin/python3 -B tests/checks/light/judge_lightmaps.py "$scratch/real" || fail "the lightmaps are too far off"

mkdir "$scratch/quake3"
for map in "$shared"/levels/bsp/baseoa/maps/*.map; do
    quietly "$levelc" "$map" --set light.bounce=true --set lunx.gamma=1 --set lunx.views=0 -o "$scratch/level.lunx"
    /usr/bin/python3 -B "$shared/tools/lightcheck.py" "${map%.map}.bsp" "$scratch/level.lunx" \
        >"$scratch/quake3/$(basename "$map" .map).light"
done
/usr/bin/python3 -B tests/checks/light/judge_quake3.py "$scratch/quake3" || fail "Quake 3's light is too far off"
