levelc_library(mdl levelc::image)
