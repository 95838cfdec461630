find_package(Boost 1.74 REQUIRED CONFIG)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(thread_placement)
endif()

levelc_library(native levelc::core)
target_compile_definitions(levelc_native PRIVATE BOOST_DLL_USE_STD_FS
    LEVELC_MODULE_EXTENSION="${CMAKE_SHARED_MODULE_SUFFIX}")
target_link_libraries(levelc_native PRIVATE $<BUILD_INTERFACE:Boost::headers> ${CMAKE_DL_LIBS})
