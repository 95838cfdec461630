levelc_library(lua_definitions levelc::sdk_types)

add_executable(levelc_annotate tool/main.cpp)
target_link_libraries(levelc_annotate PRIVATE levelc::lua_definitions)

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/framework/include/levelc/*.hpp)
set(types ${LEVELC_DATA_DIR}/scripts/lua/definitions/types.lua)
add_custom_command(OUTPUT ${types} COMMAND levelc_annotate ${types} ${headers} DEPENDS levelc_annotate ${headers} VERBATIM)
add_custom_target(lua_annotations DEPENDS ${types})
