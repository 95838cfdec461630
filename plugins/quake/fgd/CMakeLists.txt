levelc_builtin_plugin(fgd levelc::fgd levelc::level_classes)
