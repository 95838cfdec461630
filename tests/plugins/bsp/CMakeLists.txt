levelc_test(bsp levelc::core levelc::png)
levelc_link_plugins(test_bsp bsp lun png pak shader wad)
levelc_fuzzer(bsp SEEDS tests/data/bsp/*.bsp LINK levelc::bsp_plugin)
