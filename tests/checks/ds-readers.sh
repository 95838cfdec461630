#!/bin/bash
# Release 1.0's lunx.h opens and draws what the default profile writes, and today's does the same with 1.0's files.
. tests/checks/lib/common.sh
need cc

# Games keep their own copy of the header, so this one must never change.
old=tests/checks/ds-readers/lunx-1.0.h
[[ $(cksum <"$old") == "729428385 32513" ]] || fail "$old is not release 1.0's lunx.h"

# HEADER NAME
build_tour() {
    cp "$1" "$scratch/lunx.h"
    quietly cc -std=c99 -O1 -Wall -Wextra -Werror -I"$scratch" "$scratch/tour.c" -o "$scratch/$2"
}
cp tests/checks/ds-readers/tour.c "$scratch"
build_tour "$old" old
upgrade_to_poses "$scratch/tour.c"
build_tour "$build/runtime/lunx.h" new

# Both headers must open a file and find the same collisions. With its spheres and zones under tags that it does not
# know, today's must draw just what the old one does. With them it sends less, which ds-budgets.sh judges.
both_agree() {
    "$scratch/old" "$1" >"$scratch/old.txt" || fail "release 1.0's lunx.h fails on $1"
    LC_ALL=C sed '0,/SPHR/s//sphr/; 0,/ZONE/s//zone/' "$1" >"$scratch/plain.lunx"
    "$scratch/new" "$scratch/plain.lunx" >"$scratch/new.txt" || fail "today's lunx.h fails on $1 without its spheres"
    diff <(grep -v '^sky' "$scratch/old.txt") <(grep -v '^sky' "$scratch/new.txt") || fail "they differ on $1"
    "$scratch/new" "$1" >"$scratch/new.txt" || fail "today's lunx.h fails on $1"
    diff <(grep '^hits' "$scratch/old.txt") <(grep '^hits' "$scratch/new.txt") || fail "they collide differently in $1"
    echo "$(basename "$1"): $(xargs <"$scratch/old.txt")"
}

for level in tests/data/release-1.0/*.lunx; do
    both_agree "$level"
done

quietly "$levelc" docs/examples/cellar.map --textures docs/examples/textures -o "$scratch/cellar.lunx"
both_agree "$scratch/cellar.lunx"

/usr/bin/python3 -B tests/checks/emulator/pond.py "$scratch"
sed -i 's/"_minlight"/"fog" "0.05 1 1 1"\n&/' "$scratch/pond.map"
for name in pond boxed; do
    quietly "$levelc" "$scratch/$name.map" --textures "$scratch/textures" -o "$scratch/$name.lunx"
    both_agree "$scratch/$name.lunx"
    grep -q '^sky faces [1-9]' "$scratch/old.txt" || fail "release 1.0's lunx.h leaves a hole for the sky of $name"
done
