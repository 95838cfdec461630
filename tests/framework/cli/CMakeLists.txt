levelc_test(cli)
add_dependencies(test_cli levelc lv220c plugin_valve220 plugin_quake plugin_lun plugin_obj)

# One source, built sound and with each fault, each into a folder of its own.
foreach(variant sound other_abi other_toolchain no_table unresolved repeated_name)
    levelc_add_plugin(test_module_${variant} modules/toy.cpp)
    string(TOUPPER ${variant} macro)
    target_compile_definitions(test_module_${variant} PRIVATE TOY_${macro})
    target_compile_options(test_module_${variant} PRIVATE ${LEVELC_TEST_OPTIONS})
    set_target_properties(test_module_${variant} PROPERTIES
        OUTPUT_NAME toy LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/test-modules/${variant}>)
    add_dependencies(test_cli test_module_${variant})
endforeach()
