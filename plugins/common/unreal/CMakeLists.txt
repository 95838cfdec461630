levelc_library(unreal_common levelc::unreal levelc::unreal_csg)
