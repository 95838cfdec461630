levelc_library(pcx levelc::image)
