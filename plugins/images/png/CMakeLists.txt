find_path(LIBDEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(LIBDEFLATE_LIBRARY deflate REQUIRED)
levelc_builtin_plugin(png levelc::png ${LIBDEFLATE_LIBRARY})
target_include_directories(levelc_png_plugin SYSTEM PRIVATE ${LIBDEFLATE_INCLUDE_DIR})
