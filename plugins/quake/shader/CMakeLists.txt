levelc_builtin_plugin(shader levelc::shader)
