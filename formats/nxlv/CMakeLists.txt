levelc_library(nxlv)
