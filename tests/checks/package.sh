#!/bin/bash
# The .tar.gz works under a path with a space, and the .deb names the libraries that it needs and works on its own.
. tests/checks/lib/common.sh
need cpack dpkg-deb dpkg-shlibdeps file

cd "$scratch"
quietly cpack --config "$build/CPackConfig.cmake" -G "TGZ;DEB" -B packages

prefix="$scratch/my tools"
mkdir "$prefix"
tar -xzf packages/levelc-*.tar.gz -C "$prefix" --strip-components 1
for file in bin/{levelc,lv220c,t3d2map} include/{lun.h,lunx.h,levelc/plugin.hpp,levelc/geometry/winding.hpp} \
    lib/cmake/levelc/levelc-config.cmake share/levelc/profiles/lunna.yaml share/man/man1/levelc.1 \
    share/levelc/nds-viewer.bin \
    share/bash-completion/completions/levelc; do
    [[ -f $prefix/$file ]] || fail "the archive lacks $file"
done
if grep -rlF -e "$root/" -e "$build/" "$prefix"; then
    fail "these files name the source or build tree"
fi

converts_a_real_level "$prefix/bin/levelc"
cp -r "$root"/docs/examples/* .
ln -s "$prefix/bin/levelc" linked
diff <("$levelc" --list-formats | sed "s|$build||") <(isolated ./linked --list-formats | sed "s|$prefix||") ||
    fail "the installed formats are not those of the build"
quietly isolated "$prefix/bin/lv220c" cellar.map -o start.lun
quietly isolated "$prefix/bin/t3d2map" vault.t3d -o vault.map

depends=$(dpkg-deb --field packages/levelc*.deb Depends)
echo "Depends: $depends"
dpkg-deb --extract packages/levelc*.deb deb
for library in $(objdump -p deb/usr/bin/* deb/usr/lib/levelc/*.so | awk '$1 == "NEEDED" {print $2}' | sort -u); do
    owners=$(dpkg-query --search "*/$library" | cut -d: -f1)
    grep -qwF "$owners" <<<"$depends" || fail "the .deb does not depend on a package that has $library"
done
works_on_its_own "$scratch/deb/usr/bin/levelc"
need_shared
