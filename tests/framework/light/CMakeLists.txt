levelc_test(light levelc::passes levelc::quake_map)
