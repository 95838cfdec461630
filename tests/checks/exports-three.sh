#!/bin/bash
# The three.js example shows a level's lightmap and sky in Chromium, and a real level within 300 draw calls.
. tests/checks/lib/common.sh
. tests/checks/lib/node.sh
need node npm chromium convert

node_packages three-tools "$playwright" "three@$three_version"
cp -r docs/examples/three/* tests/checks/{exports-three,inspector} "$scratch"
cd "$scratch"
mkdir textures
convert -size 16x16 'xc:rgb(100,100,100)' textures/wall.png
convert -size 16x16 'xc:rgb(40,80,160)' textures/sky1.png
if has_shared; then
    export REAL=real.glb
    quietly "$levelc" "$shared/levels/quake/lq_e1m1.map" --textures "$shared/levels/quake/textures" -p engine -o "$REAL"
fi
LEVELC=$levelc CHROMIUM=$(command -v chromium) timeout 600 node --test-reporter=spec exports-three/use.mjs
need_shared
