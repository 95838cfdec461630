levelc_builtin_plugin(ent levelc::ent)
