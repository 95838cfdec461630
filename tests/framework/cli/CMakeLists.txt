levelc_test(cli)
add_dependencies(test_cli levelc lv220c plugin_valve220 plugin_quake plugin_lun plugin_obj)

# One source, built sound and with each fault, each into a folder of its own.
foreach(variant sound other_abi other_toolchain no_table unresolved repeated_name own_library)
    levelc_add_plugin(test_module_${variant} modules/toy.cpp)
    string(TOUPPER ${variant} macro)
    target_compile_definitions(test_module_${variant} PRIVATE TOY_${macro})
    target_compile_options(test_module_${variant} PRIVATE ${LEVELC_TEST_OPTIONS})
    set_target_properties(test_module_${variant} PROPERTIES
        OUTPUT_NAME toy LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/test-modules/${variant}>)
    add_dependencies(test_cli test_module_${variant})
endforeach()

add_library(test_own_library SHARED modules/own_library.c)
set_target_properties(test_own_library PROPERTIES
    OUTPUT_NAME own LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/test-modules/own_library>)
target_link_libraries(test_module_own_library PRIVATE test_own_library)
