levelc_builtin_plugin(lvl levelc::lemmings_art)
