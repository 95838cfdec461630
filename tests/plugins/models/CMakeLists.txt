levelc_test(models levelc::ase levelc::core levelc::model levelc::png)
levelc_link_plugins(test_models model_reader valve220 fgd png jpeg webp lun gltf obj shader)
levelc_fuzzer(model SEEDS tests/data/models/* docs/examples/models/urn.obj
    LINK levelc::model_reader_plugin levelc::passes)
levelc_fuzzer(ase SEEDS tests/data/models/*.ase LINK levelc::ase)
