#!/bin/bash
# Every case of the benchmark runs, those at ten times the size too. A missed target is no failure here.
. tests/checks/lib/common.sh
need_shared

LEVELC_BUILD=$build python3 tests/bench/bench.py --runs 1
