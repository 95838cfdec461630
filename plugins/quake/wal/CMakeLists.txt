levelc_builtin_plugin(wal levelc::wal)
