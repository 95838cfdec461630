levelc_builtin_plugin(lunx levelc::ds levelc::nds)
if(TARGET nds_viewer)
    add_dependencies(plugin_lunx nds_viewer)
endif()
