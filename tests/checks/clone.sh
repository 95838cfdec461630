#!/bin/bash
# A clone of the last commit builds with plain CMake and works on its own once installed, and FetchContent offers the SDK.
. tests/checks/lib/common.sh
need git

cd "$scratch"
quietly git clone "file://$root" clone
# Unoptimised, for speed. It is the one build that compiles each file alone, so it finds a missing #include of ours.
quietly isolated cmake -S clone -B clone/build -G Ninja -DCMAKE_BUILD_TYPE=None -DLEVELC_BUILD_TESTS=OFF \
    -DLEVELC_PRECOMPILE=ON
quietly isolated cmake --build clone/build --parallel "$jobs"
quietly isolated cmake --install clone/build --prefix prefix
rm -rf clone
works_on_its_own "$scratch/prefix/bin/levelc"

mkdir game
cp "$root"/docs/examples/plugin/*.?pp game
cat >game/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(levelc GIT_REPOSITORY "file://$root" GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(levelc)
file(GLOB sources *.cpp)
levelc_add_plugin(example \${sources})
target_link_libraries(example PRIVATE levelc::geometry)
file(GENERATE OUTPUT command CONTENT \$<TARGET_FILE:levelc::levelc>)
END
quietly cmake -S game -B game/build -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
quietly cmake --build game/build --parallel "$jobs" --target example
[[ $(<game/build/command) == */bin/levelc ]] || fail "levelc::levelc is not the command"
quietly prefix/bin/levelc --plugin-dir game/build "$root/docs/examples/cellar.map" -o cellar.stl
need_shared
