# The YAML of framework/share is parsed while levelc is built, which spares each run the start-up of the parser.
add_executable(levelc_embed_yaml ${PROJECT_SOURCE_DIR}/framework/cli/embed_yaml/main.cpp)
target_link_libraries(levelc_embed_yaml PRIVATE levelc::yaml)

set(share ${PROJECT_SOURCE_DIR}/framework/share)
file(GLOB documents CONFIGURE_DEPENDS RELATIVE ${share} ${share}/profiles/*.yaml ${share}/rules/*.yaml)
list(TRANSFORM documents PREPEND ${share}/ OUTPUT_VARIABLE paths)
add_custom_command(OUTPUT nodes.cpp
    COMMAND levelc_embed_yaml ${CMAKE_CURRENT_BINARY_DIR}/nodes.cpp ${documents}
    WORKING_DIRECTORY ${share} DEPENDS levelc_embed_yaml ${paths} VERBATIM)

levelc_library(builtin)
target_sources(levelc_builtin PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/nodes.cpp)
