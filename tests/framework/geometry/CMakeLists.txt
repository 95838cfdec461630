levelc_test(geometry levelc::geometry)
