/* The ROM, byte for byte. The console loads .arm9 to the start of main memory, so the header is placed just before. */
ENTRY(_start)
PHDRS { rom PT_LOAD FLAGS(5); }
SECTIONS {
    . = 0x02000000 - 0x200;
    .header : { *(.header) } :rom
    .arm9 : {
        *(.boot) *(.text*) *(.rodata*) *(.data*) *(.bss*) *(COMMON)
        . = ALIGN(0x200);
    }
    free_memory = .;
    .arm7 : { *(.arm7) . = ALIGN(0x200); }
    /DISCARD/ : { *(.ARM.exidx*) }
}
arm9_size = SIZEOF(.arm9);
arm7_offset = 0x200 + arm9_size;
rom_size = arm7_offset + SIZEOF(.arm7);
ASSERT(arm9_size <= 0x3BFE00, "the game and all its levels must fit the 3.7 MiB that a DS loads")
