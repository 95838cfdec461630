levelc_test(lunx levelc::lunx levelc::nds levelc::ds)
levelc_fuzzer(lunx SEEDS tests/data/release-*/*.lunx tests/formats/lunx/seeds/*.lunx LINK levelc::ds)
