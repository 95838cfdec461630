# Not a plugin: how bright baked light comes out, for the writers that show it.
levelc_library(exposure)
