levelc_library(brushes_passes levelc::materials_passes)
