/* One image at the start of main memory. Zeroed data is stored too, since the level follows directly. */
ENTRY(_start)
PHDRS { image PT_LOAD FLAGS(5); }
SECTIONS {
    . = 0x02000000;
    .image : {
        *(.boot) *(.text*) *(.rodata*) *(.data*) *(.bss*) *(COMMON)
        . = ALIGN(4);
        LONG(0)
    } :image
    appended = .;
    /DISCARD/ : { *(.ARM.exidx*) }
}
