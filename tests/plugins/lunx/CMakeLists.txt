levelc_test(lunx_plugin levelc::lunx_plugin levelc::passes levelc::quake_map)
