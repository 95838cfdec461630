#!/bin/bash
# Each release's levels, profile, engine, plugin source and library example, frozen in tests/data/release-*, still work.
. tests/checks/lib/common.sh
need cc

install_in_scratch
for release in "$root"/tests/data/release-*; do
    folder=$scratch/$(basename "$release")
    cp -r "$release" "$folder"
    cd "$folder"

    upgrade_to_poses engine.c
    quietly cc -std=c99 -I "$prefix/include" engine.c -o engine
    ./engine slab.lun slab.lunx

    quietly levelc --strict slab.lun -o again.lun
    cmp slab.lun again.lun

    # The profile sets every key that its release had.
    quietly levelc --strict --profile profile.yaml --textures "$root/docs/examples/textures" slab.map -o new.lun -o new.lunx
    ./engine new.lun new.lunx

    quietly cmake -S plugin -B built -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build built
    quietly levelc --strict --plugin-dir built plugin/hills.pgm -o hills.lun
    quietly levelc --strict --plugin-dir built --set 'passes=[snap]' slab.map -o slab.stl
    (($(wc -c <slab.stl) == 84 + 12 * 50)) || fail "the slab's STL does not have 12 triangles"

    [[ -d embed ]] || continue
    quietly cmake -S embed -B embedded -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build embedded
    for program in embed embed_linked; do
        (cd embedded && "./$program") | grep -q '"triangles": 12' || fail "$program does not convert its slab"
    done
done
