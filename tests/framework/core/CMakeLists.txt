levelc_test(core levelc::cli)
levelc_fuzzer(profile SEEDS framework/share/profiles/*.yaml tests/framework/core/seeds/*.yaml LINK levelc::core)
