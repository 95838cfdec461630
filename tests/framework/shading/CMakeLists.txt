levelc_test(shading levelc::geometry)
