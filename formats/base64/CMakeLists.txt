find_package(Boost 1.74 REQUIRED CONFIG)
levelc_library(base64)
target_link_libraries(levelc_base64 PRIVATE $<BUILD_INTERFACE:Boost::headers>)
