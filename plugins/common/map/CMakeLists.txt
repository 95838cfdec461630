# Not a module: what the valve220 and quake plugins share.
levelc_library(map_common levelc::map levelc::tga levelc::geometry)
