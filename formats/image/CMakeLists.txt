levelc_library(image)
