levelc_library(mesh_passes levelc::cover_passes)
