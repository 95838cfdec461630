levelc_library(props_passes levelc::entities_passes)
