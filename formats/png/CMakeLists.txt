find_package(PNG 1.6.29 REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED)
levelc_library(png levelc::image PNG::PNG ZLIB::ZLIB)
