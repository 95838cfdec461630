levelc_builtin_plugin(lunx levelc::ds levelc::nds levelc::exposure)
if(TARGET nds_viewer)
    add_dependencies(plugin_lunx nds_viewer)
endif()
