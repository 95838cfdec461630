levelc_builtin_plugin(def levelc::def)
