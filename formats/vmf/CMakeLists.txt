levelc_library(vmf levelc::hammer)
