# Not a plugin: a level as the Nintendo DS gets it, for the writers of .lunx and .nds and for those that show it.
levelc_library(ds levelc::lunx levelc::game)
