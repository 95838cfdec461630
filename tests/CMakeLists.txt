find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)

# levelc_test(<name> <dependency>...) makes test_<name> from this folder's *_test.cpp.
function(levelc_test name)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE levelc::test_support levelc_test_main ${ARGN})
    target_compile_options(test_${name} PRIVATE ${LEVELC_TEST_OPTIONS})
    target_precompile_headers(test_${name} REUSE_FROM levelc_test_support)
    gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

# levelc_fuzzer(<name> SEEDS <glob>... LINK <dependency>...) makes fuzz/<name> from <name>_fuzz.cpp, and lists its
# seed files, given relative to the repository, in fuzz/<name>.seeds. Other builds only compile the source.
function(levelc_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SEEDS;LINK")
    if(LEVELC_FUZZ)
        add_executable(fuzz_${name} ${name}_fuzz.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(fuzz_${name} PROPERTIES
            OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
        list(TRANSFORM ARG_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
        file(GLOB seeds ${ARG_SEEDS})
        list(JOIN seeds "," seeds)
        file(WRITE ${PROJECT_BINARY_DIR}/fuzz/${name}.seeds "${seeds}")
    else()
        add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${name}_fuzz.cpp)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE levelc::test_support ${ARG_LINK})
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/tests/(CMakeLists.txt|support/|data/)")
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
