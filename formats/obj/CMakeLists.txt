levelc_library(obj)
