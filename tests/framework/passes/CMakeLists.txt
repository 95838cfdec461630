levelc_test(passes levelc::passes)
