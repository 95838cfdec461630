find_package(PNG 1.6.29 REQUIRED)
levelc_library(png levelc::image PNG::PNG)
