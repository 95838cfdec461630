# find_package(levelc) gives the functions of levelc-plugin.cmake, the commands levelc::levelc, levelc::lv220c and
# levelc::t3d2map, and these libraries:
#   for plugins:  levelc::sdk, levelc::geometry, levelc::png, levelc::model
#   for programs: levelc::core, levelc::native
include(CMakeFindDependencyMacro)
find_dependency(Threads)

# Each is needed only by who links a library that stands on it, so a plugin can be built without any.
foreach(levelc_package IN ITEMS @packages@)
    find_package(${levelc_package} QUIET)
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/levelc-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/levelc-plugin.cmake")

# For Registry::add_installation.
get_filename_component(levelc_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
