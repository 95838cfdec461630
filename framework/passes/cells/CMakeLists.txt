levelc_library(cells_passes levelc::mesh_passes)
