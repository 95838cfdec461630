# The archive, where there is one, saves the commands the time of loading a library. It is not position-independent,
# so other people's programs get the library that their system has.
find_package(yaml-cpp REQUIRED)
find_library(LEVELC_YAML_ARCHIVE ${CMAKE_STATIC_LIBRARY_PREFIX}yaml-cpp${CMAKE_STATIC_LIBRARY_SUFFIX})
set(library yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
    set(library yaml-cpp::yaml-cpp)
endif()

levelc_library(yaml)
if(LEVELC_YAML_ARCHIVE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    target_link_libraries(levelc_yaml PRIVATE $<BUILD_INTERFACE:${LEVELC_YAML_ARCHIVE}> $<INSTALL_INTERFACE:${library}>)
else()
    target_link_libraries(levelc_yaml PRIVATE ${library})
endif()
