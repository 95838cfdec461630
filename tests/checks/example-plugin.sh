#!/bin/bash
# The example plugin builds against the installation alone, and its reader, writer and pass give the right results.
. tests/checks/lib/common.sh

install_in_scratch
cp -r docs/examples/plugin docs/examples/cellar.map tests/checks/example-plugin/* "$scratch"
cd "$scratch"
quietly isolated cmake -S plugin -B built -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror" \
    -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON -DCMAKE_DISABLE_FIND_PACKAGE_yaml-cpp=ON
quietly isolated cmake --build built
if grep -rE 'boost|yaml-cpp' "$prefix/include"; then
    fail "the SDK needs more than the standard library"
fi

LEVELC_PLUGIN_PATH=$scratch/built isolated python3 use.py
