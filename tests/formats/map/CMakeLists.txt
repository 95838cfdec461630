levelc_test(map_format levelc::map)
