# Not a module: the Scene, the style registry and the translations that the Lemmings plugins share.
levelc_library(lemmings_levels levelc::nxlv levelc::lvl)
