levelc_library(unreal_port levelc::game levelc::unreal levelc::unreal_csg)
