levelc_test(map_plugins levelc::map_common levelc::passes)
levelc_fuzzer(map SEEDS tests/data/map/*.map LINK levelc::map_common)
