levelc_builtin_plugin(lun levelc::lun levelc::ds)
