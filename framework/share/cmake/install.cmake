# The installation and its packages. The commands find lib/levelc and share/levelc relative to themselves, so the
# tree can be moved, and those two names are fixed.
include(CMakePackageConfigHelpers)

# Appends to `commands` each executable below `folder` that is built into bin/.
function(levelc_find_commands folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        get_target_property(output ${target} RUNTIME_OUTPUT_DIRECTORY)
        string(FIND "${output}" "${LEVELC_BIN_DIR}" place)
        if(type STREQUAL "EXECUTABLE" AND place GREATER_EQUAL 0)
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

get_property(libraries GLOBAL PROPERTY LEVELC_LIBRARIES)
list(REMOVE_ITEM libraries levelc_cli)

# All that a conversion on the command line needs.
add_custom_target(levelc_commands)
add_dependencies(levelc_commands ${commands} ${plugins} plugin_index)

# All that is installed, and none of the tests.
add_custom_target(levelc_product)
add_dependencies(levelc_product levelc_commands ${libraries})

# A parent project can run levelc::levelc in its own commands, as it can after find_package.
foreach(command IN LISTS commands)
    get_target_property(name ${command} OUTPUT_NAME)
    if(NOT name)
        set(name ${command})
    endif()
    set_target_properties(${command} PROPERTIES EXPORT_NAME ${name})
    add_executable(levelc::${name} ALIAS ${command})
    if(NOT PROJECT_IS_TOP_LEVEL)
        add_dependencies(${command} ${plugins})
    endif()
endforeach()

if(NOT LEVELC_INSTALL)
    return()
endif()

set_target_properties(levelc_sdk PROPERTIES EXPORT_NAME sdk)
install(TARGETS ${commands} levelc_sdk ${libraries} EXPORT levelc RUNTIME DESTINATION bin ARCHIVE DESTINATION lib/levelc/static)
install(TARGETS ${plugins} LIBRARY DESTINATION lib/levelc)
install(FILES ${LEVELC_PLUGIN_DIR}/index.txt DESTINATION lib/levelc OPTIONAL)
install(DIRECTORY ${LEVELC_DATA_DIR}/ DESTINATION share/levelc)

install(DIRECTORY ${LEVELC_RUNTIME_DIR}/ DESTINATION include)
get_property(include_folders GLOBAL PROPERTY LEVELC_INCLUDE_FOLDERS)
install(DIRECTORY framework/include/ ${include_folders} DESTINATION include)

get_property(packages GLOBAL PROPERTY PACKAGES_FOUND)
list(REMOVE_ITEM packages Threads Boost)
list(FILTER packages EXCLUDE REGEX "^boost_")
configure_file(framework/share/cmake/levelc-config.cmake levelc-config.cmake @ONLY)
write_basic_package_version_file(levelc-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT levelc NAMESPACE levelc:: FILE levelc-targets.cmake DESTINATION lib/cmake/levelc)
install(FILES ${PROJECT_BINARY_DIR}/levelc-config.cmake framework/share/cmake/levelc-plugin.cmake
              ${PROJECT_BINARY_DIR}/levelc-config-version.cmake DESTINATION lib/cmake/levelc)

# Windows has no system copy of the C++ runtime or of the other libraries, so its package brings them, and their notices.
set(LEVELC_RUNTIME_FOLDER "" CACHE PATH "DLLs to install beside the commands")
set(LEVELC_LICENCE_FOLDER "" CACHE PATH "Notices of the libraries that are built in")
if(LEVELC_RUNTIME_FOLDER)
    install(DIRECTORY ${LEVELC_RUNTIME_FOLDER}/ DESTINATION bin)
endif()
if(LEVELC_LICENCE_FOLDER)
    install(DIRECTORY ${LEVELC_LICENCE_FOLDER}/ DESTINATION share/doc/levelc/licences)
endif()

configure_file(framework/share/man/levelc.1 levelc.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/levelc.1 framework/share/man/lv220c.1 framework/share/man/t3d2map.1
        DESTINATION share/man/man1)
install(FILES framework/share/completion/levelc.bash DESTINATION share/bash-completion/completions RENAME levelc)
install(FILES framework/share/completion/levelc.zsh DESTINATION share/zsh/vendor-completions RENAME _levelc)
install(FILES README.md DESTINATION share/doc/levelc OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/levelc PATTERN build EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    find_program(LEVELC_DPKG_SHLIBDEPS dpkg-shlibdeps)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    elseif(LEVELC_DPKG_SHLIBDEPS)
        list(APPEND CPACK_GENERATOR DEB)
    endif()
    set(CPACK_PACKAGE_FILE_NAME levelc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_PACKAGE_VENDOR levelc)
    set(CPACK_PACKAGE_CONTACT "The levelc project")
    set(CPACK_PACKAGE_DESCRIPTION "Converts what level editors save into what engines load.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # A package without the viewer could not write ROMs, so making one is an error.
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/require-viewer.cmake)
    include(CPack)
endif()
