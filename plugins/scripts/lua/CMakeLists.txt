# Only a Lua that was compiled as C++ will do: the usual one leaves C++ frames by longjmp.
find_path(LUA_INCLUDE_DIR lua.hpp PATH_SUFFIXES lua5.4 REQUIRED)
find_library(LUA_CXX_LIBRARY lua5.4-c++ REQUIRED)

levelc_builtin_plugin(lua levelc::sdk_types levelc::geometry levelc::png ${LUA_CXX_LIBRARY})
target_include_directories(levelc_lua_plugin SYSTEM PUBLIC $<BUILD_INTERFACE:${LUA_INCLUDE_DIR}>)

# What `levelc --new-script` copies, and the definitions for editors.
levelc_share(scripts/lua ${CMAKE_CURRENT_SOURCE_DIR}/share *)
add_dependencies(plugin_lua lua_annotations)
