levelc_test(lemmings_formats levelc::nxlv levelc::lvl)
levelc_fuzzer(nxlv SEEDS tests/data/lemmings/*.nxlv docs/examples/*.nxlv LINK levelc::nxlv)
levelc_fuzzer(lvl SEEDS tests/data/lemmings/*.lvl tests/data/lemmings/*.DAT LINK levelc::lvl)
