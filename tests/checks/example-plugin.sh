#!/bin/bash
# The example plugin builds against the installation alone, and its reader, writer and pass give the right results.
# So does its twin in Lua, byte for byte.
. tests/checks/lib/common.sh

install_in_scratch
cp -r docs/examples/plugin docs/examples/cellar.map docs/examples/scripts/example.lua tests/checks/example-plugin/* "$scratch"
cd "$scratch"
quietly isolated cmake -S plugin -B built -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror" \
    -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON -DCMAKE_DISABLE_FIND_PACKAGE_yaml-cpp=ON
quietly isolated cmake --build built
if grep -rE 'boost|yaml-cpp' "$prefix/include"; then
    fail "the SDK needs more than the standard library"
fi

LEVELC_PLUGIN_PATH=$scratch/built isolated python3 use.py

mkdir twin
mv example.lua twin
LEVELC_PLUGIN_PATH=$scratch/twin isolated python3 use.py
levels=(plugin/hills.pgm cellar.map)
has_shared && levels+=("$shared/levels/quake/lq_e1m1.map")
for level in "${levels[@]}"; do
    for folder in built twin; do
        quietly levelc --plugin-dir $folder "$level" --set passes=snap --set snap.grid=48 -o $folder.stl -o $folder.map
    done
    cmp built.stl twin.stl
    cmp built.map twin.map
done
