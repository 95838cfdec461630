#!/bin/bash
# Conversions on several threads have no data race, and give the bytes that one thread gives.
. tests/checks/lib/common.sh
need clang++-22

sanitized=$build/thread-sanitizer
quietly cmake -S . -B "$sanitized" -G Ninja -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
    -DCMAKE_CXX_FLAGS="-gline-tables-only -fsanitize=thread" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DLEVELC_PRECOMPILE=ON
quietly cmake --build "$sanitized" --parallel "$jobs" --target levelc_commands test_sdk test_library

export TSAN_OPTIONS=halt_on_error=1
quietly "$sanitized/tests/framework/sdk/test_sdk"
quietly "$sanitized/tests/framework/library/test_library"

same_on_four_threads() {
    rm -rf "$scratch/one" "$scratch/four"
    mkdir "$scratch/one" "$scratch/four"
    quietly "$sanitized/bin/levelc" -j 1 -o "$scratch/one/" "$@"
    quietly "$sanitized/bin/levelc" -j 4 -o "$scratch/four/" "$@"
    diff -r "$scratch/one" "$scratch/four" || fail "-j changes the output of $*"
}

same_on_four_threads --to lunx --set light.bounce=true --set light.dirt=true docs/examples/cellar.map
same_on_four_threads --to glb docs/examples/cellar.map docs/examples/vault.t3d

need_shared
quake=$shared/levels/quake
same_on_four_threads "$quake/lq_e1m2.map" # large enough for its cover to be chosen in several districts
same_on_four_threads --profile lv220c "$quake/lq_e1m1.map"
same_on_four_threads --profile lv220c --to glb --textures "$quake/textures" "$quake/lq_e1m1.map"
same_on_four_threads "$shared/levels/unreal/Entry.t3d" "$quake/start.map" docs/examples/cellar.map
same_on_four_threads --to nxlv "$shared"/levels/lemmings/*.nxlv
