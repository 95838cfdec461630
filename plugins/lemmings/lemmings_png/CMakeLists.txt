levelc_builtin_plugin(lemmings_png levelc::lemmings_art)
