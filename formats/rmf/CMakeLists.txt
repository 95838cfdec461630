levelc_library(rmf levelc::hammer)
