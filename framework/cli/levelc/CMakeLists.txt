levelc_command(levelc)
