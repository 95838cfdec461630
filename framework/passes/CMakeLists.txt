levelc_library(passes levelc::geometry levelc::scenery)
