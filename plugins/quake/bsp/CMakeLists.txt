levelc_builtin_plugin(bsp levelc::bsp levelc::game levelc::quake_map levelc::quake_palette)
