levelc_library(wad levelc::image)
