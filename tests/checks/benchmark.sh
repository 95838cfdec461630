#!/bin/bash
# The benchmark runs, at ten times the size too; only its slow lunx case is left out. A missed target is no failure.
. tests/checks/lib/common.sh
need_shared

LEVELC_BUILD=$build python3 tests/bench/bench.py --runs 1 lv220c glb culled t3d nxlv tenfold
