levelc_test(behaviour levelc::passes levelc::shader)
levelc_fuzzer(rad SEEDS tests/framework/behaviour/seeds/*.rad LINK levelc::game)
