levelc_builtin_plugin(t3d levelc::t3d levelc::unreal_port)
