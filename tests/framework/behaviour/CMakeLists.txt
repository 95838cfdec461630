levelc_test(behaviour levelc::passes)
