levelc_test(lunx_runtime)
target_include_directories(test_lunx_runtime PRIVATE ${PROJECT_SOURCE_DIR})
