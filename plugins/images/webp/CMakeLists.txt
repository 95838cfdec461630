levelc_builtin_plugin(webp levelc::webp)
