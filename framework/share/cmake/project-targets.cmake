# How levelc's own targets are made. The build tree has the installation's shape.
set(LEVELC_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(LEVELC_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/levelc)
set(LEVELC_DATA_DIR ${PROJECT_BINARY_DIR}/share/levelc)

set(LEVELC_OTHER_SYSTEM windows)
if(WIN32)
    set(LEVELC_OTHER_SYSTEM posix)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(NOT MSVC)
    # Without contraction, results do not depend on whether the processor has fused multiply-add.
    add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                        -Wno-sign-conversion $<$<BOOL:${LEVELC_WERROR}>:-Werror> $<$<CONFIG:Release>:-O2>)
endif()
if(MSVC)
    add_compile_options(/utf-8 /bigobj)
elseif(MINGW)
    # GCC does not align the stack for AVX2 on Windows (bug 54412), so no vector move may count on that.
    add_compile_options(-Wa,-mbig-obj,-muse-unaligned-vector-move)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # GCC bug 105329: false alarms inside std::string
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_compile_options(-Wno-deprecated-declarations)  # Clang warns inside libstdc++ 12's stable_sort
endif()

# Loading the shared libstdc++ is a fifth of a small level's time, so the commands and the built-in plugins each take
# what they use of the static one. libgcc must stay shared: it carries exceptions between modules.
option(LEVELC_STATIC_RUNTIME "Link libstdc++ statically, where that is possible" ON)
set(LEVELC_COMMAND_LINK_OPTIONS "")
set(LEVELC_MODULE_LINK_OPTIONS "")
if(LEVELC_STATIC_RUNTIME AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-stdlib=")
    include(CheckLinkerFlag)
    check_linker_flag(CXX -static-libstdc++ LEVELC_HAS_STATIC_RUNTIME)
    if(LEVELC_HAS_STATIC_RUNTIME)
        set(LEVELC_COMMAND_LINK_OPTIONS -static-libstdc++ LINKER:--gc-sections,--exclude-libs=libstdc++.a)
        set(LEVELC_MODULE_LINK_OPTIONS -static-libstdc++ LINKER:--gc-sections
            LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/builtin-module.ver)
    endif()
endif()

# Parsing the standard headers is most of the time of a small source file.
option(LEVELC_PRECOMPILE "Parse the standard headers once for all libraries and modules" OFF)
if(LEVELC_PRECOMPILE)
    file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
    add_library(levelc_standard_headers OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
    target_compile_features(levelc_standard_headers PRIVATE cxx_std_20)
    target_precompile_headers(levelc_standard_headers PRIVATE <algorithm> <array> <atomic> <bit> <charconv> <chrono>
        <cmath> <cstring> <functional> <map> <memory> <mutex> <numbers> <numeric> <optional> <set> <span> <stdexcept>
        <string> <thread> <unordered_map> <vector>)
endif()

function(levelc_use_standard_headers)
    foreach(target IN LISTS ARGN)
        if(LEVELC_PRECOMPILE AND NOT target MATCHES "^levelc_test_") # the tests have a header of their own
            target_precompile_headers(${target} REUSE_FROM levelc_standard_headers)
        endif()
    endforeach()
endfunction()

# Adds each folder below `parent` that has a CMakeLists.txt, so that a new format edits no shared file.
function(levelc_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# levelc_library(<name> <dependency>...) makes levelc::<name> from this folder's sources, less any plugin.cpp and
# those for another operating system. What is in its include/ folder is installed, as part of the SDK.
function(levelc_library name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "(/plugin|_${LEVELC_OTHER_SYSTEM})\\.cpp$")
    if(sources)
        add_library(levelc_${name} STATIC ${sources})
        levelc_use_standard_headers(levelc_${name})
        set(scope PUBLIC)
    else()
        add_library(levelc_${name} INTERFACE)
        set(scope INTERFACE)
    endif()
    add_library(levelc::${name} ALIAS levelc_${name})
    target_include_directories(levelc_${name} ${scope} $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(levelc_${name} ${scope} levelc::sdk ${ARGN})
    set_target_properties(levelc_${name} PROPERTIES EXPORT_NAME ${name})
    set_property(GLOBAL APPEND PROPERTY LEVELC_LIBRARIES levelc_${name})
    if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/include)
        target_include_directories(levelc_${name} ${scope} $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
        set_property(GLOBAL APPEND PROPERTY LEVELC_INCLUDE_FOLDERS ${CMAKE_CURRENT_SOURCE_DIR}/include/)
    endif()
endfunction()

# levelc_builtin_plugin(<name> <dependency>...) makes the module plugin_<name> from plugin.cpp, which holds only the
# table. The rest of the folder is levelc::<name>_plugin, which tests can link. levelc::linked_<name> is the same
# plugin for levelc_link_plugins.
function(levelc_builtin_plugin name)
    levelc_library(${name}_plugin ${ARGN})
    levelc_add_plugin(plugin_${name} plugin.cpp)
    target_link_libraries(plugin_${name} PRIVATE levelc::${name}_plugin $<TARGET_NAME_IF_EXISTS:levelc_thread_placement>)
    set_target_properties(plugin_${name} PROPERTIES
        OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY $<1:${LEVELC_PLUGIN_DIR}>)
    target_link_options(plugin_${name} PRIVATE ${LEVELC_MODULE_LINK_OPTIONS})
    set_property(GLOBAL APPEND PROPERTY LEVELC_BUILTIN_PLUGINS plugin_${name})

    levelc_add_linked_plugin(levelc_linked_${name} plugin.cpp)
    levelc_use_standard_headers(plugin_${name} levelc_linked_${name})
    add_library(levelc::linked_${name} ALIAS levelc_linked_${name})
    target_link_libraries(levelc_linked_${name} PRIVATE levelc::${name}_plugin)
    set_target_properties(levelc_linked_${name} PROPERTIES EXPORT_NAME linked_${name} EXCLUDE_FROM_ALL $<NOT:$<BOOL:${LEVELC_INSTALL}>>)
    set_property(GLOBAL APPEND PROPERTY LEVELC_LIBRARIES levelc_linked_${name})
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
        # A plugin that reaches into the host then fails to link.
        target_link_options(plugin_${name} PRIVATE LINKER:--no-undefined)
    endif()
endfunction()
