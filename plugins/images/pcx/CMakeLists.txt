levelc_builtin_plugin(pcx levelc::pcx)
