levelc_library(utx levelc::unr)
