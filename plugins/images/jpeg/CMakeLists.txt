levelc_builtin_plugin(jpeg levelc::jpeg)
