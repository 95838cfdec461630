levelc_test(host levelc::host)
levelc_fuzzer(profile SEEDS framework/share/profiles/*.yaml tests/framework/host/seeds/*.yaml LINK levelc::host)
