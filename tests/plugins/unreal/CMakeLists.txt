levelc_test(unreal levelc::t3d_plugin levelc::unr_plugin levelc::utx_plugin)
levelc_fuzzer(t3d SEEDS docs/examples/*.t3d LINK levelc::t3d_plugin)
levelc_fuzzer(unr SEEDS tests/data/unreal/*.unr LINK levelc::unr_plugin)
levelc_fuzzer(utx SEEDS tests/data/unreal/*.utx LINK levelc::utx_plugin)
