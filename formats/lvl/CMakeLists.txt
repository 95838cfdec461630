levelc_library(lvl)
