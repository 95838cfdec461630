levelc_test(library levelc::core)
levelc_link_plugins(test_library valve220 lun gltf png fgd)
