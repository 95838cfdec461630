levelc_test(scenery levelc::passes levelc::map_common)
