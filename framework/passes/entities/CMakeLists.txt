levelc_library(entities_passes levelc::common_passes)
