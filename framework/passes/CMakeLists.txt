levelc_library(passes levelc::geometry)
