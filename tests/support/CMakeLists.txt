# Test code is not optimised: compiling it takes longer than running it.
set(LEVELC_TEST_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
set(LEVELC_TEST_OPTIONS ${LEVELC_TEST_OPTIONS} PARENT_SCOPE)

levelc_library(test_support GTest::gmock levelc::builtin)
add_library(levelc_test_main OBJECT main/main.cpp)
target_link_libraries(levelc_test_main PRIVATE levelc::sdk GTest::gtest)
target_compile_options(levelc_test_main PRIVATE ${LEVELC_TEST_OPTIONS})
set_target_properties(levelc_test_support PROPERTIES POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF PARENT_SCOPE)
target_compile_options(levelc_test_support PRIVATE ${LEVELC_TEST_OPTIONS})
target_compile_options(levelc_test_support PUBLIC $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fPIC>)
string(REGEX MATCH "-fsanitize" sanitized "${CMAKE_CXX_FLAGS}")
target_compile_definitions(levelc_test_support PUBLIC LEVELC_SANITIZED=$<IF:$<BOOL:${sanitized}>,true,false>
    LEVELC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LEVELC_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_precompile_headers(levelc_test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h> <filesystem> <random> <span>)
