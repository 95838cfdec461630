levelc_builtin_plugin(h levelc::tables)
