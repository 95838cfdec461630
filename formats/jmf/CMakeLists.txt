levelc_library(jmf levelc::hammer)
