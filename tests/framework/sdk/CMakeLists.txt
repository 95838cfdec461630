levelc_test(sdk)
