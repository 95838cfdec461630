levelc_builtin_plugin(png levelc::png)
