@ The ARM9's first instructions: turn the caches on for main memory, set the stack, and run main.
    .section .boot, "ax"
    .arm
    .global _start
_start:
    msr cpsr_c, #0xDF               @ system mode, no interrupts
    ldr r0, =0x00002078             @ protection unit, caches and tightly coupled memories off
    mcr p15, 0, r0, c1, c0, 0
    mov r0, #0
    mcr p15, 0, r0, c7, c5, 0       @ empty both caches
    mcr p15, 0, r0, c7, c6, 0
    mcr p15, 0, r0, c3, c0, 0       @ write through, so that DMA sees what the processor wrote
    .irp region, c2, c3, c4, c5, c6, c7
    mcr p15, 0, r0, c6, \region, 0
    .endr
    ldr r0, =0x04000033             @ region 0: 64 MiB of registers and video memory
    mcr p15, 0, r0, c6, c0, 0
    ldr r0, =0x0200002B             @ region 1: 4 MiB of main memory
    mcr p15, 0, r0, c6, c1, 0
    mov r0, #2                      @ only region 1 is cached
    mcr p15, 0, r0, c2, c0, 0
    mcr p15, 0, r0, c2, c0, 1
    mov r0, #0x33                   @ both may be read, written and run
    mcr p15, 0, r0, c5, c0, 2
    mcr p15, 0, r0, c5, c0, 3
    ldr r0, =0x0000307D             @ protection unit and caches on
    mcr p15, 0, r0, c1, c0, 0
    ldr sp, =0x023F0000
    bl main
    b .

@ The compiler calls these two to copy and clear structures.
    .text
    .global memcpy, memset
    .type memcpy, %function
    .type memset, %function
memcpy:
    subs r2, r2, #1
    bxlo lr
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    b memcpy
memset:
    subs r2, r2, #1
    bxlo lr
    strb r1, [r0, r2]
    b memset
