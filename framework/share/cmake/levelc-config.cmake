# find_package(levelc) gives levelc_add_plugin(), the libraries levelc::sdk and levelc::geometry, and the commands
# levelc::levelc, levelc::lv220c and levelc::t3d2map.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/levelc-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/levelc-plugin.cmake")
