levelc_test(lunx_play levelc::passes levelc::quake_map)
levelc_fuzzer(lunx_play SEEDS tests/data/release-*/*.lunx tests/data/play/*.lunx LINK levelc::lunx)

# The viewer's monsters and the manual's dog move without the hardware, and show that the headers are C99.
add_library(viewer_monsters OBJECT
    ${PROJECT_SOURCE_DIR}/formats/nds/viewer/monsters.c ${PROJECT_SOURCE_DIR}/docs/examples/chase.c)
target_include_directories(viewer_monsters PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/formats/lunx/runtime)
set_target_properties(viewer_monsters PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(test_lunx_play PRIVATE viewer_monsters)
