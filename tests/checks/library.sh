#!/bin/bash
# The library's example builds against the installation alone, and gives the command's bytes with plugins loaded and
# with plugins linked in. Every built-in plugin and a stranger's fit into one program.
. tests/checks/lib/common.sh

install_in_scratch
cp -r docs/examples/embed docs/examples/plugin "$scratch"
cd "$scratch"
modules=$(basename -s .so "$prefix"/lib/levelc/*.so | xargs)
sed 's/{"slab.glb"}/{"slab.stl"}/' embed/embed.cpp >embed/everything.cpp
cat >>embed/CMakeLists.txt <<END
file(GLOB sources ../plugin/*.cpp)
levelc_add_linked_plugin(example \${sources})
target_link_libraries(example PRIVATE levelc::geometry)
add_executable(everything everything.cpp)
levelc_link_plugins(everything $modules example)
END
quietly isolated cmake -S embed -B built -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror" \
    -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
quietly isolated cmake --build built

sed -n '/R"({/,/})";/p' embed/embed.cpp | sed 's/.*R"(//; s/)";$//' >slab.map
mkdir expected
quietly levelc slab.map --set transform.scale=0.5 -o expected/slab.lun -o expected/slab.glb

runs_like_the_command() {
    rm -f slab.lun slab.glb
    isolated "built/$1" >report.json
    cmp slab.lun expected/slab.lun
    cmp slab.glb expected/slab.glb
    grep -q '"triangles": 12' report.json || fail "the report of $1 does not count a box's 12 triangles"
}
runs_like_the_command embed
rm -r "$prefix"
runs_like_the_command embed_linked

built/everything >report.json
(($(wc -c <slab.stl) == 84 + 12 * 50)) || fail "the linked example plugin did not write 12 triangles"
if grep '"code": "plugin-' report.json; then
    fail "a linked plugin was turned away"
fi
