levelc_library(common_passes levelc::geometry)
