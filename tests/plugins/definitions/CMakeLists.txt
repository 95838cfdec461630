levelc_test(definitions levelc::fgd_plugin levelc::ent_plugin levelc::quake_map levelc::passes)
levelc_fuzzer(fgd SEEDS tests/data/definitions/*.fgd LINK levelc::fgd_plugin levelc::ent_plugin)
levelc_fuzzer(ent SEEDS tests/data/definitions/*.ent LINK levelc::fgd_plugin levelc::ent_plugin)
levelc_fuzzer(def SEEDS tests/data/definitions/*.def LINK levelc::def_plugin levelc::fgd_plugin levelc::ent_plugin)
