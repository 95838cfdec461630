#!/bin/bash
# Each release's levels, profile, engine, plugins and library example, frozen in tests/data/release-*, still work.
. tests/checks/lib/common.sh
need cc python3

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

    if [[ -d court ]]; then
        ./engine slab.lun slab.lunx court.lunx
        quietly levelc --strict court/court.map -o new-court.lunx
        ./engine slab.lun slab.lunx new-court.lunx
    fi

    if [[ -f slab.json ]]; then
        quietly levelc --strict --profile profile.yaml --textures "$root/docs/examples/textures" slab.map -o new.json
        python3 -B "$root/tests/checks/compatibility/keeps_fields.py" slab.json new.json
    fi

    quietly cmake -S plugin -B built -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build built
    for plugins in built scripts; do
        [[ -d $plugins ]] || continue
        quietly levelc --strict --plugin-dir $plugins plugin/hills.pgm -o hills.lun
        quietly levelc --strict --plugin-dir $plugins --set 'passes=[snap]' slab.map -o $plugins.stl
        (($(wc -c <$plugins.stl) == 84 + 12 * 50)) || fail "the slab's STL does not have 12 triangles"
    done

    [[ -d embed ]] || continue
    quietly cmake -S embed -B embedded -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build embedded
    for program in embed embed_linked; do
        (cd embedded && "./$program") | grep -q '"triangles": 12' || fail "$program does not convert its slab"
    done
done
