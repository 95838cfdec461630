#!/bin/bash
# Under Wine, the Windows package runs where it is unpacked, behaves as a Windows program, and writes Linux's bytes.
. tests/checks/lib/common.sh
PATH+=:/usr/games
need x86_64-w64-mingw32-g++-posix wine unzip desmume-cli
. framework/share/windows/wine.sh

zip=$(bash framework/share/windows/package.sh "$build/windows")
use_wine "$build/windows/wine"
wineserver --persistent=5 || true # it spares each command the start of Wine's services

home="$scratch/my tööls"
mkdir "$home"
unzip -q "$zip" -d "$home"
package=$(echo "$home"/levelc-*)
for file in bin/{levelc,lv220c,t3d2map}.exe share/levelc/{nds-viewer.bin,profiles/lunna.yaml} include/levelc/plugin.hpp \
    share/doc/levelc/{README.md,licences/boost.txt}; do
    [[ -f $package/$file ]] || fail "the package lacks $file"
done

quietly cmake -S docs/examples/plugin -B "$scratch/plugin" -G Ninja --toolchain "$root/framework/share/windows/toolchain.cmake" \
    -DCMAKE_PREFIX_PATH="$package"
quietly cmake --build "$scratch/plugin"
quietly x86_64-w64-mingw32-gcc-posix -Wall -Werror tests/checks/windows/bystander.c -o "$scratch/bystander.exe"

cp -r docs/examples "$scratch/łevels"
/usr/bin/python3 -B tests/checks/windows/use.py "$package/bin" "$build/bin" "$scratch"

need_shared
/usr/bin/python3 -B tests/checks/windows/same_bytes.py "$package/bin" "$build/bin" "$scratch" "$shared"
