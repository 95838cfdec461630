levelc_library(shader)
