cmake_minimum_required(VERSION 3.22)
project(levelc VERSION 1.2.0 DESCRIPTION "A plugin-based level converter" LANGUAGES C CXX)

option(LEVELC_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(LEVELC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(LEVELC_WERROR "Treat warnings as errors" OFF)
option(LEVELC_FUZZ "Build the fuzzers; needs Clang and -fsanitize=fuzzer-no-link among the flags" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(Threads REQUIRED)
include(framework/share/cmake/levelc-plugin.cmake)
include(framework/share/cmake/project-targets.cmake)
include(framework/share/cmake/runtime-headers.cmake)

add_subdirectory(framework)
levelc_add_subdirectories(formats)
levelc_add_subdirectories(plugins/*)
include(framework/share/cmake/install.cmake)

if(LEVELC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
