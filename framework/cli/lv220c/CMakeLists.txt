levelc_command(lv220c)
