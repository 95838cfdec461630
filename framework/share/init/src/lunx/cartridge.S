/* What makes the program a ROM: the cartridge's header, the levels, and a program that halts the second processor.
 * The Makefile defines TITLE, and LEVELS as a list of names. */
    .section .header, "a"
    .ascii TITLE
    .org 0x0C                       @ so the title has at most 12 letters
    .ascii "####"                   @ the game code of homebrew
    .org 0x14
    .byte 5                         @ a chip of 4 MiB
    .org 0x20
    .word 0x200, _start, _start, arm9_size
    .word arm7_offset, 0x037F8000, 0x037F8000, 16
    .org 0x80
    .word rom_size, 0x200
    .org 0x200

    .section .arm7, "ax"
1:  mov r0, #0x04000000
    mov r1, #0x80
    strb r1, [r0, #0x301]           @ halt
    b 1b

    .section .rodata.levels, "a"
    .balign 4
    .global levels
levels:
    .irp name, LEVELS
    .word 1f, 2f, 3f - 2f
    .pushsection .rodata.level_files, "a"
1:  .asciz "\name"
    .balign 4
2:  .incbin "build/\name\().lunx"
3:
    .popsection
    .endr
    .word 0, 0, 0
