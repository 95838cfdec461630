levelc_builtin_plugin(ent levelc::ent levelc::level_classes)
