levelc_library(scenery levelc::geometry)
