levelc_builtin_plugin(lunx levelc::lunx levelc::nds levelc::geometry)
if(TARGET nds_viewer)
    add_dependencies(plugin_lunx nds_viewer)
endif()
