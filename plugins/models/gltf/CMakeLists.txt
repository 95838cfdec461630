levelc_builtin_plugin(gltf levelc::model levelc::tables levelc::base64 levelc::game)
