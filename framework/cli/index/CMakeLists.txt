# A build tool, never installed. Without the index that it writes, levelc only starts more slowly.
add_executable(levelc_index main.cpp)
target_link_libraries(levelc_index PRIVATE levelc::native)

function(levelc_add_plugin_index)
    get_property(plugins GLOBAL PROPERTY LEVELC_BUILTIN_PLUGINS)
    add_custom_command(OUTPUT ${LEVELC_PLUGIN_DIR}/index.txt
        COMMAND levelc_index ${LEVELC_PLUGIN_DIR} DEPENDS levelc_index ${plugins} VERBATIM)
    add_custom_target(plugin_index ALL DEPENDS ${LEVELC_PLUGIN_DIR}/index.txt)
endfunction()

# Once every plugin is known.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL levelc_add_plugin_index)
