levelc_builtin_plugin(bmp levelc::bmp)
