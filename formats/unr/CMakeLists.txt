levelc_library(unr levelc::unreal)
