levelc_builtin_plugin(wad levelc::wad)
