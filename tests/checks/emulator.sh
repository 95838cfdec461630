#!/bin/bash
# ROMs of the sample level and of a real one show in DeSmuME what a ray caster sees in their source maps.
. tests/checks/lib/common.sh

PATH=$PATH:/usr/games
need desmume-cli Xvfb convert arm-none-eabi-gcc
pictures=$build/emulator
mkdir -p "$pictures"

# NAME MAP TEXTURES CAMERA LIGHT [OPTION...]
compare() {
    quietly "$levelc" "$2" --textures "$3" --set lunx.opacity=1 --set "light.bake=$5" "${@:6}" -o "$scratch/$1.nds"
    /usr/bin/python3 -B tests/checks/emulator/compare.py "$scratch/$1.nds" "$2" "$3" "$4" "$5" "$pictures/$1.png" ||
        fail "$1: see $pictures/$1.png"
}

sample=(docs/examples/cellar.map docs/examples/textures)
compare start "${sample[@]}" "-192 0 46 0 0" false
compare lit "${sample[@]}" "-192 0 46 0 0" true
compare turned "${sample[@]}" "200 -120 100 140 15" false --set "nds.camera=200 -120 100 140 15" \
    --set transform.up=y --set transform.scale=0.03125

need_shared
real=("$shared/levels/quake/lqdm11.map" "$shared/levels/quake/textures")
compare lqdm11 "${real[@]}" "-192 224 46 0 0" false
