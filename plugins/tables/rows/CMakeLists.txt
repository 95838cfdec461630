# Not a plugin: what the writers that list entities share.
levelc_library(tables)
