levelc_test(exports levelc::gltf_plugin levelc::h_plugin levelc::json_plugin levelc::obj_plugin)
