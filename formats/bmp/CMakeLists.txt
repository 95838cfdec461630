levelc_library(bmp levelc::image)
