levelc_test(cells levelc::passes levelc::map_common)
