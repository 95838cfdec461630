levelc_library(def)
