# Not a module: the graphics behind the picture of a Lemmings level, and behind --info.
levelc_library(lemmings_art levelc::lemmings_levels levelc::png)
