levelc_library(materials_passes levelc::entities_passes)
