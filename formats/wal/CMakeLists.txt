levelc_library(wal levelc::image)
