levelc_test(native levelc::core)
