levelc_builtin_plugin(pak levelc::pak)
