#!/bin/bash
# The outside checker on the real Quake levels: nothing lost, nothing changed to the eye, few triangles and cracks.
. tests/checks/lib/common.sh
need_shared
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
/usr/bin/python3 tests/checks/real-levels/judge.py "$levelc" "$shared" "$scratch"
