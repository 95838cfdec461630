#!/bin/bash
# ROMs of the sample level and of a real one show in DeSmuME what a ray caster sees in their source maps.
# In a yard, the sky stays at infinity, and clouds, water, a lamp and a model move.
. tests/checks/lib/common.sh

PATH=$PATH:/usr/games
need desmume-cli Xvfb convert arm-none-eabi-gcc
pictures=$build/emulator
mkdir -p "$pictures"

convert_level() {
    quietly "$levelc" "$map" --textures "$textures" --set lunx.opacity=1 "$@" -o "$scratch/level.nds"
}

# NAME CAMERA FAULT...
compare() {
    echo -n "$1: "
    /usr/bin/python3 -B tests/checks/emulator/compare.py "$scratch/level.nds" "$map" "$textures" "$2" \
        "$pictures/$1.png" "${@:3}" || fail "see $pictures/$1.png"
}

map=docs/examples/cellar.map textures=docs/examples/textures
convert_level
compare lit "-192 0 46 0 0" even-light
convert_level --set light.bake=false
compare start "-192 0 46 0 0" flipped-texture missing-wall
convert_level --set light.bake=false --set "nds.camera=200 -120 100 140 15" --set transform.up=y \
    --set transform.scale=0.03125
compare turned "200 -120 100 140 15" flipped-texture missing-wall

# The urn from close by: as a prop, and as a mesh that the game draws.
convert_level --set light.bake=false --set "nds.camera=-70 -44 30 0 10"
compare prop "-70 -44 30 0 10" missing-prop
convert_level --set light.bake=false --set "nds.camera=-70 -44 30 0 10" \
    --set 'models.moving={misc_model: models/urn.obj}'
grep -qx ' *meshes: 1' <("$levelc" --info "$scratch/level.nds") || fail "the urn is no mesh"
compare mesh "-70 -44 30 0 10" missing-prop

/usr/bin/python3 -B tests/checks/emulator/pond.py "$scratch"
/usr/bin/python3 -B tests/checks/emulator/outdoors.py "$levelc" "$scratch" "$pictures" || fail "see $pictures"
/usr/bin/python3 -B tests/checks/emulator/clips.py "$levelc" "$scratch" "$pictures" || fail "see $pictures/clips.png"

# Its textures are grids, which look the same upside down. Its start is sunk into a pad 8 units high, and lifted out.
need_shared
map=$shared/levels/quake/lqdm11.map textures=$shared/levels/quake/textures
convert_level --set light.bake=false
compare lqdm11 "-192 224 54 0 0" missing-wall
