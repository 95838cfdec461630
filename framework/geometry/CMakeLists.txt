levelc_library(geometry)
