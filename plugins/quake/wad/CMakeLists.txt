levelc_builtin_plugin(wad levelc::quake_palette)
