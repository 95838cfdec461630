levelc_test(map_plugins levelc::quake_map levelc::passes)
levelc_fuzzer(map SEEDS tests/data/map/*.map LINK levelc::quake_map)
