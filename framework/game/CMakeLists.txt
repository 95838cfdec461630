levelc_library(game levelc::geometry)
