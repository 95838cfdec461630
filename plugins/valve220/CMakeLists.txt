levelc_builtin_plugin(valve220 levelc::map_common)
