levelc_test(lun_runtime)
levelc_fuzzer(lun_runtime SEEDS tests/data/release-*/*.lun)
