# Not a plugin: what the writers of entity definitions share.
levelc_library(level_classes)
