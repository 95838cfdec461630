levelc_builtin_plugin(unr levelc::unr levelc::unreal_port)
