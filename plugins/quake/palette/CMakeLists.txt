# Not a module: what the wad and bsp plugins share.
levelc_library(quake_palette levelc::wad)
