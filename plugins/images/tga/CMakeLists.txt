levelc_builtin_plugin(tga levelc::tga)
