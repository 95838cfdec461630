levelc_builtin_plugin(nxlv levelc::lemmings_art)
