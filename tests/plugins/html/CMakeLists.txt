levelc_test(html levelc::html_plugin levelc::lunx_plugin levelc::passes levelc::quake_map)
