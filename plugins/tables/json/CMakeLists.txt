levelc_builtin_plugin(json levelc::tables)
