#!/bin/bash
# Every outside case, of every topic, gives its right result.
. tests/checks/lib/common.sh
need ninja
need_shared

/usr/bin/python3 -B "$shared/tools/cases.py" "$levelc" "$shared/levels/cases" "$shared"/levels/cases-for-1.2/{console,engines,safety,files,meshes,lamps,movers}
