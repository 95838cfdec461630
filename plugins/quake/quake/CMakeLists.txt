levelc_builtin_plugin(quake levelc::quake_map)
