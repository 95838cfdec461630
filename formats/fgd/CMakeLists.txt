levelc_library(fgd)
