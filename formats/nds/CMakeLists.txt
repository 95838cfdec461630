levelc_library(nds levelc::lunx)

find_program(LEVELC_ARM_GCC arm-none-eabi-gcc)
find_program(LEVELC_ARM_OBJCOPY arm-none-eabi-objcopy)
set(viewer ${LEVELC_DATA_DIR}/nds-viewer.bin)
if(NOT EXISTS "${LEVELC_ARM_GCC}" OR NOT EXISTS "${LEVELC_ARM_OBJCOPY}")
    message(STATUS "arm-none-eabi-gcc was not found, so levelc will not write .nds files")
    return()
endif()

file(GLOB viewer_sources CONFIGURE_DEPENDS viewer/*.c viewer/*.s)
file(GLOB_RECURSE viewer_headers CONFIGURE_DEPENDS viewer/*.h viewer/*.ld ${PROJECT_SOURCE_DIR}/formats/lunx/runtime/*.h)
add_custom_command(OUTPUT ${viewer}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${LEVELC_DATA_DIR}
    COMMAND ${LEVELC_ARM_GCC} -mcpu=arm946e-s -marm -mfloat-abi=soft -std=c99 -O2 -ffreestanding -nostdlib
            -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${LEVELC_WERROR}>:-Werror> -I${PROJECT_SOURCE_DIR}
            -T ${CMAKE_CURRENT_SOURCE_DIR}/viewer/viewer.ld ${viewer_sources} -lgcc -o viewer.elf
    COMMAND ${LEVELC_ARM_OBJCOPY} -O binary viewer.elf ${viewer}
    DEPENDS ${viewer_sources} ${viewer_headers}
    COMMENT "Building the DS viewer"
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(nds_viewer ALL DEPENDS ${viewer})
