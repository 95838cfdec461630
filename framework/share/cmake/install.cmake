# The installation and its packages. The commands find lib/levelc and share/levelc relative to themselves, so the
# tree can be moved, and those two names are fixed.
include(CMakePackageConfigHelpers)

# Appends to `commands` each executable below `folder` that is built into bin/.
function(levelc_find_commands folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(output ${target} RUNTIME_OUTPUT_DIRECTORY)
        string(FIND "${output}" "${LEVELC_BIN_DIR}" place)
        if(place GREATER_EQUAL 0)
            list(APPEND commands ${target})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        levelc_find_commands(${child})
    endforeach()
    set(commands ${commands} PARENT_SCOPE)
endfunction()

set(commands)
levelc_find_commands(${PROJECT_SOURCE_DIR})
get_property(plugins GLOBAL PROPERTY LEVELC_BUILTIN_PLUGINS)

# All that is installed, and none of the tests.
add_custom_target(levelc_product)
add_dependencies(levelc_product levelc_sdk ${commands} ${plugins})
