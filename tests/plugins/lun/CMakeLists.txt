levelc_test(lun levelc::lun_plugin levelc::passes)
add_dependencies(test_lun levelc plugin_valve220 plugin_fgd plugin_lun)
levelc_fuzzer(lun SEEDS tests/data/lun/*.lun LINK levelc::lun_plugin levelc::passes)
