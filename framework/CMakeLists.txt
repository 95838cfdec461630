add_library(levelc_sdk INTERFACE)
add_library(levelc::sdk ALIAS levelc_sdk)
target_compile_features(levelc_sdk INTERFACE cxx_std_20)
target_link_libraries(levelc_sdk INTERFACE Threads::Threads)
target_include_directories(levelc_sdk INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

levelc_add_subdirectories(.)
