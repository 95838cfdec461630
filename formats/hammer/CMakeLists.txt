# Not a format: the records and limits that .rmf, .jmf and .vmf share.
levelc_library(hammer levelc::map)
