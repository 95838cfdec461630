levelc_library(pak)
