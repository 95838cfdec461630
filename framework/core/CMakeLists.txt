find_package(Boost 1.74 REQUIRED CONFIG)
levelc_add_subdirectories(.)

levelc_library(core levelc::passes levelc::yaml levelc::builtin)
file(GLOB sources CONFIGURE_DEPENDS images/*.cpp profile/*.cpp)
target_sources(levelc_core PRIVATE ${sources})
target_link_libraries(levelc_core PRIVATE $<BUILD_INTERFACE:Boost::headers>)

# A folder at a time, where sources are compiled together, so that no unit is much longer than the rest.
file(GLOB own *.cpp)
set_source_files_properties(${own} PROPERTIES UNITY_GROUP core)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(levelc_core PROPERTIES UNITY_BUILD_MODE GROUP)
