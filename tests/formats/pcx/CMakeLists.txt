levelc_test(pcx levelc::pcx)
levelc_fuzzer(pcx SEEDS tests/data/models/*.pcx LINK levelc::pcx)
