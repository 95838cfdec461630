levelc_builtin_plugin(hammer levelc::rmf levelc::jmf levelc::vmf levelc::quake_map)
