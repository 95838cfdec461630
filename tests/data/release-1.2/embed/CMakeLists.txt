cmake_minimum_required(VERSION 3.22)
project(embed LANGUAGES CXX)

find_package(levelc 1 REQUIRED)

# This one loads the installed plugins as it runs.
add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE levelc::core levelc::native)
target_compile_definitions(embed PRIVATE LEVELC_PREFIX="${levelc_PREFIX}")

# This one has three of them linked in, and needs no installation to run.
add_executable(embed_linked embed.cpp)
levelc_link_plugins(embed_linked valve220 lun gltf)
