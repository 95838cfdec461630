levelc_test(lunx_drawing levelc::lunx)
