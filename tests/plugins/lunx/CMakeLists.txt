levelc_test(lunx_plugin levelc::lunx_plugin levelc::passes levelc::map_common)
