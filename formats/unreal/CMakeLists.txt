levelc_library(unreal)
