levelc_test(scripts levelc::core levelc::lua_plugin levelc::lua_definitions)
levelc_link_plugins(test_scripts lua valve220 lun gltf json png)
add_dependencies(test_scripts levelc plugin_lua plugin_valve220 plugin_lun)
