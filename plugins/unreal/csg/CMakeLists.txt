levelc_library(unreal_csg levelc::geometry)
