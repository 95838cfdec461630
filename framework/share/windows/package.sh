#!/bin/bash
# package.sh FOLDER builds levelc for Windows there, and leaves the .zip in it. `./dev package windows` runs this.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(realpath "$here/../../..")
mkdir -p "$1"
work=$(realpath "$1")
sources=$work/sources prefix=$work/libraries
cross=(-G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$prefix")

logged() {
    "$@" >>"$work/log" 2>&1 || {
        tail -n 60 "$work/log" >&2
        exit 1
    }
}

build_libraries() {
    local boost package
    boost=boost$(dpkg-query --show --showformat='${Version}' libboost-dev | cut -d. -f1,2)
    bash "$here/fetch-sources.sh" "$sources" yaml-cpp pugixml libpng1.6 libjpeg-turbo libwebp libzip utf8proc lua5.4 \
        libdeflate "$boost"
    ln -sfn "$boost" "$sources/boost"

    # Libraries that are only headers serve as they are. The rest of /usr/include is for this system.
    mkdir -p "$prefix/include" "$prefix/licences"
    ln -sf /usr/include/{boost,nlohmann,tiny_gltf.h} "$prefix/include/"

    logged cmake -S "$here/libraries" -B "$work/libraries-build" "${cross[@]}" -DSOURCES="$sources" \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_CXX_FLAGS_RELEASE=-O2
    logged cmake --build "$work/libraries-build" --target install

    for package in libyaml-cpp-dev libpugixml-dev libpng-dev libjpeg-dev libwebp-dev libzip-dev libutf8proc-dev \
        liblua5.4-dev libz-mingw-w64-dev gcc-mingw-w64-base mingw-w64-common libgcc-s1 libtinygltf-dev \
        nlohmann-json3-dev libdeflate-dev; do
        cp "/usr/share/doc/$package/copyright" "$prefix/licences/${package%-dev}.txt"
    done
    cp "$sources/boost/LICENSE_1_0.txt" "$prefix/licences/boost.txt"
    cp "$sources/versions.txt" "$prefix/licences/"
    cp -L /usr/share/common-licenses/{GPL-3,Apache-2.0} "$prefix/licences/" # some of the notices refer to these
    touch "$prefix/complete"
}

: >"$work/log"
[[ $prefix/complete -nt $here/libraries/CMakeLists.txt ]] || build_libraries

# The C++ runtime is shared, so that exceptions and standard types mean the same in every module.
mkdir -p "$work/runtime"
for library in libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll; do
    x86_64-w64-mingw32-strip -o "$work/runtime/$library" "$(x86_64-w64-mingw32-g++-posix -print-file-name=$library)"
done

# shellcheck source=framework/share/windows/wine.sh
. "$here/wine.sh"
use_wine "$work/wine"
export WINEPATH=$work/runtime
logged cmake -S "$root" -B "$work/levelc" "${cross[@]}" -DLEVELC_BUILD_TESTS=OFF -DLEVELC_WERROR="${CI:+ON}" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DLEVELC_PRECOMPILE=ON \
    -DLEVELC_RUNTIME_FOLDER="$work/runtime" \
    -DLEVELC_LICENCE_FOLDER="$prefix/licences"
logged cmake --build "$work/levelc" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" -- -k 0
rm -f "$work"/*.zip
logged cpack --config "$work/levelc/CPackConfig.cmake" -G ZIP -B "$work"
ls "$work"/*.zip
