levelc_library(lun)
