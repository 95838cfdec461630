levelc_test(light levelc::passes levelc::map_common levelc::exposure)
