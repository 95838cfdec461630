levelc_builtin_plugin(obj levelc::model)
