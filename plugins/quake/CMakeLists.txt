levelc_builtin_plugin(quake levelc::map_common)
