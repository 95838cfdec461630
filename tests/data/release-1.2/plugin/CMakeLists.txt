cmake_minimum_required(VERSION 3.22)
project(example_plugin LANGUAGES CXX)

find_package(levelc 1 REQUIRED)

levelc_add_plugin(example plugin.cpp read_pgm.cpp snap.cpp write_stl.cpp)
target_link_libraries(example PRIVATE levelc::geometry)
