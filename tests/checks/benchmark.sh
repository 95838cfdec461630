#!/bin/bash
# The benchmark runs, at ten times the size too; the slow cases are left out. A missed target is no failure.
. tests/checks/lib/common.sh
need_shared

LEVELC_BUILD=$build python3 tests/bench/bench.py --runs 1 \
    lv220c glb-e1m1 culled draft rays t3d nxlv props script yard-terrain tenfold-map tenfold-rocks-glb
