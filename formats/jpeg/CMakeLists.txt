find_package(JPEG REQUIRED)
levelc_library(jpeg levelc::image JPEG::JPEG)
