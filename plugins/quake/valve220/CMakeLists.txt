levelc_builtin_plugin(valve220 levelc::quake_map)
