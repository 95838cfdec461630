levelc_test(animation levelc::gltf_plugin)
