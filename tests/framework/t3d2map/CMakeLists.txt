levelc_test(t3d2map)
add_dependencies(test_t3d2map t3d2map levelc plugin_t3d plugin_unr plugin_valve220 plugin_obj plugin_lun)
