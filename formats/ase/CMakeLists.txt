levelc_library(ase)
