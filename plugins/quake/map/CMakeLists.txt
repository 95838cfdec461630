# Not a module: what the valve220 and quake plugins share.
levelc_library(quake_map levelc::map levelc::tga levelc::geometry)
