levelc_library(sdk_types levelc::game)
