levelc_test(t3d levelc::t3d)
