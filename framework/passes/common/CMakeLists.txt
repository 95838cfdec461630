# The archive saves the commands the time of loading a library. Other people's programs get their system's library.
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY NAMES ${CMAKE_STATIC_LIBRARY_PREFIX}utf8proc${CMAKE_STATIC_LIBRARY_SUFFIX} utf8proc REQUIRED)

levelc_library(common_passes levelc::game)
target_include_directories(levelc_common_passes SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
target_compile_definitions(levelc_common_passes PRIVATE $<$<PLATFORM_ID:Windows>:UTF8PROC_STATIC>)
target_link_libraries(levelc_common_passes PRIVATE $<BUILD_INTERFACE:${UTF8PROC_LIBRARY}> $<INSTALL_INTERFACE:utf8proc>)
