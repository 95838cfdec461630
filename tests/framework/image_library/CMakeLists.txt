levelc_test(image_library levelc::core)
