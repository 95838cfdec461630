levelc_builtin_plugin(fgd levelc::fgd)
