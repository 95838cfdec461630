levelc_add_subdirectories(.)
levelc_library(passes levelc::light_passes levelc::props_passes)
