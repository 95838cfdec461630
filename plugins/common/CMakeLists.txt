levelc_add_subdirectories(.)
