levelc_library(cover_passes levelc::brushes_passes)
