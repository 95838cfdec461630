/* The program, byte for byte as the console loads it to the start of main memory. levelc makes a ROM of it. */
ENTRY(_start)
PHDRS { program PT_LOAD FLAGS(5); }
SECTIONS {
    . = 0x02000000;
    .program : {
        *(.boot) *(.text*) *(.rodata*) *(.data*) *(.bss*) *(COMMON)
        . = ALIGN(4);
    } :program
    free_memory = .;
    /DISCARD/ : { *(.ARM.exidx*) }
}
