levelc_library(bsp levelc::wad)
