#!/bin/bash
# Real compiled levels look as their .maps do, keep their light, and can be walked to the exit.
. tests/checks/lib/common.sh

need cc
quietly "$levelc" --init "$scratch/project"
quietly cc -std=c99 -O2 -Wall -Wextra -Werror -I"$scratch/project/src/lunx" tests/checks/bsp/walk.c -o "$scratch/walk"
need_shared
/usr/bin/python3 -B tests/checks/bsp/judge.py "$levelc" "$shared" "$scratch" || fail "a level is too far off"
"$scratch/walk" "$scratch/lq_e0m1.lunx" || fail "lq_e0m1 has no way to its exit"
