set(plugins levelc::nxlv_plugin levelc::lvl_plugin levelc::lemmings_png_plugin levelc::yaml)
levelc_test(lemmings ${plugins})
levelc_fuzzer(lemmings SEEDS tests/data/lemmings/*.nxlv tests/data/lemmings/*.lvl tests/data/lemmings/*.yaml
    tests/data/lemmings/*.nxmi docs/examples/*.nxlv LINK ${plugins})
