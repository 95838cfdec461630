#!/bin/bash
# A processor without AVX2 gives the bytes that one with it gives.
. tests/checks/lib/common.sh
[[ $(uname -m) == x86_64 ]] || exit 0 # no other processor has two paths
need qemu-x86_64

same_on_both() {
    for cpu in Nehalem Haswell; do
        mkdir -p "$scratch/$cpu"
        quietly qemu-x86_64 -cpu "$cpu" "$levelc" -o "$scratch/$cpu/" "$@"
    done
    diff -r "$scratch/Nehalem" "$scratch/Haswell" || fail "the processor changes the output of $*"
}

# The reserve leaves so little of each frame that the level needs zones.
light=(--set light.bounce=true --set light.dirt=true --textures docs/examples/textures)
same_on_both "${light[@]}" --set lunx.reserve=0.75 --set lunx.views=200 --to lunx docs/examples/cellar.map
same_on_both "${light[@]}" --profile engine --set light.texel_size=16 --to glb docs/examples/cellar.map
same_on_both --set lunx.views=200 --to lunx framework/share/init/maps/yard.map
