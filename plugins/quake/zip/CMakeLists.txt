levelc_builtin_plugin(zip levelc::zip)
