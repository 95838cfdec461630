levelc_test(lunx_tables)
target_include_directories(test_lunx_tables PRIVATE ${PROJECT_SOURCE_DIR})
