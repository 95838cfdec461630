# CPack runs this once it has staged the files of a package.
file(GLOB_RECURSE viewer ${CPACK_TEMPORARY_DIRECTORY}/nds-viewer.bin)
if(NOT viewer)
    message(FATAL_ERROR "A package must hold the DS viewer: install arm-none-eabi-gcc, then configure and build again")
endif()
