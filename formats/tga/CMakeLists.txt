levelc_library(tga levelc::image)
