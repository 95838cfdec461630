#!/bin/bash
# clang-tidy finds nothing in any C or C++ file. Arguments name the folders to look at; the default is all.
. tests/checks/lib/common.sh
need git clang-tidy-22 x86_64-w64-mingw32-g++-posix

quietly cmake -S . -B "$build/tidy" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
quietly "$levelc" docs/examples/cellar.map -o "$build/tidy/cellar.h" -o "$build/tidy/level.h" # C programs include these
python3 tests/checks/tidy/tidy.py "$build/tidy" "$@"
