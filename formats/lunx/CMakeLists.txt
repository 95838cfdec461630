levelc_library(lunx)
