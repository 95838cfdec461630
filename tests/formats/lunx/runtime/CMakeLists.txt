levelc_test(lunx_runtime)
target_include_directories(test_lunx_runtime PRIVATE ${PROJECT_SOURCE_DIR})

# The viewer's player touches no hardware, and shows that lunx.h is C99.
add_library(viewer_player OBJECT ${PROJECT_SOURCE_DIR}/formats/nds/viewer/player.c)
target_include_directories(viewer_player PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(viewer_player PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(test_lunx_runtime PRIVATE viewer_player)
