levelc_library(light_passes levelc::cells_passes)
