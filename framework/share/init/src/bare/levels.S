/* Makes the levels part of the program. The Makefile defines LEVELS as a list of their names. */
    .section .rodata.levels, "a"
    .balign 4
    .global levels
levels:
    .irp name, LEVELS
    .ifnb \name
    .word 1f, 2f, 3f - 2f
    .pushsection .rodata.level_files, "a"
1:  .asciz "\name"
    .balign 4
2:  .incbin "build/\name\().lunx"
3:
    .popsection
    .endif
    .endr
    .word 0, 0, 0
