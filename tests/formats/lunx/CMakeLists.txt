levelc_test(lunx levelc::lunx levelc::nds)
levelc_fuzzer(lunx SEEDS tests/data/release-*/*.lunx LINK levelc::lunx)
