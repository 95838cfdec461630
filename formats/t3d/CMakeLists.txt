levelc_library(t3d levelc::unreal)
