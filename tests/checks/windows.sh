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
diff <(basename -s .so "$build"/lib/levelc/*.so | sort) <(basename -s .dll "$package"/lib/levelc/*.dll | sort) ||
    fail "the package does not have the modules of the Linux build"
diff <(cd "$build/share/levelc" && find . -type f | sort) <(cd "$package/share/levelc" && find . -type f | sort) ||
    fail "the package does not have the data files of the Linux build"

quietly cmake -S docs/examples/plugin -B "$scratch/plugin" -G Ninja --toolchain "$root/framework/share/windows/toolchain.cmake" \
    -DCMAKE_PREFIX_PATH="$package"
quietly cmake --build "$scratch/plugin"
quietly x86_64-w64-mingw32-gcc-posix -Wall -Werror tests/checks/windows/bystander.c -o "$scratch/bystander.exe"

# A plugin with a DLL of its own. That must sort after the plugin, or it is loaded already and never sought.
mkdir "$scratch/toy"
modules=tests/framework/cli/modules
quietly x86_64-w64-mingw32-gcc-posix -shared "$modules/own_library.c" -o "$scratch/toy/words.dll"
quietly x86_64-w64-mingw32-g++-posix -shared -std=c++20 -I "$package/include" -DTOY_OWN_LIBRARY "$modules/toy.cpp" \
    "$scratch/toy/words.dll" -o "$scratch/toy/toy.dll"

cp -r docs/examples "$scratch/łevels"
/usr/bin/python3 -B tests/checks/windows/use.py "$package/bin" "$build/bin" "$scratch"

need_shared
/usr/bin/python3 -B tests/checks/windows/same_bytes.py "$package/bin" "$build/bin" "$scratch" "$shared"
