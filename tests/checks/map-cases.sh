#!/bin/bash
# The outside .map cases are all right, and real levels survive being written as .map again.
. tests/checks/lib/common.sh
need_shared

/usr/bin/python3 "$shared/tools/mapcases.py" "$levelc"
/usr/bin/python3 tests/checks/map-cases/fields.py "$levelc" "$shared"

# What goes to Valve 220 comes back byte for byte, and compiles to the same .lun as its source.
for level in "$shared"/levels/quake/*.map; do
    quietly "$levelc" --profile lv220c "$level" -o "$scratch/once.map" -o "$scratch/source.lun"
    quietly "$levelc" --profile lv220c "$scratch/once.map" -o "$scratch/twice.map" -o "$scratch/once.lun"
    cmp "$scratch/once.map" "$scratch/twice.map" || fail "a second pass changed $level"
    cmp "$scratch/source.lun" "$scratch/once.lun" || fail "writing $level as .map changed what it compiles to"
done

# The outside reader agrees with our Standard numbers.
quietly "$levelc" "$shared/levels/quake/old-start.map" -o "$scratch/valve.map"
quietly "$levelc" "$scratch/valve.map" --to quake -o "$scratch/standard.map"
quietly "$levelc" --profile lv220c "$scratch/valve.map" -o "$scratch/valve.lun"
quietly /usr/bin/python3 "$shared/tools/luncheck.py" whole "$scratch/standard.map" "$scratch/valve.lun"
