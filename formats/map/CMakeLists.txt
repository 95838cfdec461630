levelc_library(map)
