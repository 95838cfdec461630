levelc_builtin_plugin(utx levelc::utx)
