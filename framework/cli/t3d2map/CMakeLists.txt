levelc_command(t3d2map)
