find_path(WEBP_INCLUDE_DIR webp/decode.h REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
levelc_library(webp levelc::image ${WEBP_LIBRARY})
target_include_directories(levelc_webp SYSTEM PRIVATE ${WEBP_INCLUDE_DIR})
