levelc_test(cells levelc::passes levelc::quake_map)
