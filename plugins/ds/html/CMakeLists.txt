find_package(Boost 1.74 REQUIRED CONFIG)
find_package(ZLIB 1.2.9 REQUIRED)
levelc_builtin_plugin(html levelc::ds levelc::base64 ZLIB::ZLIB $<BUILD_INTERFACE:Boost::headers>)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page -DOUTPUT=${embedded}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${page_files} embed.cmake
    COMMENT "Embedding the inspector's page"
    VERBATIM)
target_sources(levelc_html_plugin PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
