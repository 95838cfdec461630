@ The ARM9's first instructions: turn the caches on for main memory, put the stack in the processor's own 16 KiB of
@ fast memory, and run main. DMA cannot read that memory.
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
    .irp region, c3, c4, c5, c6, c7
    mcr p15, 0, r0, c6, \region, 0
    .endr
    ldr r0, =0x04000033             @ region 0: 64 MiB of registers and video memory
    mcr p15, 0, r0, c6, c0, 0
    ldr r0, =0x0200002B             @ region 1: 4 MiB of main memory
    mcr p15, 0, r0, c6, c1, 0
    ldr r0, =0x0B00001B             @ region 2: the fast memory
    mcr p15, 0, r0, c6, c2, 0
    ldr r0, =0x0B00000A             @ which is put there
    mcr p15, 0, r0, c9, c1, 0
    mov r0, #2                      @ only region 1 is cached
    mcr p15, 0, r0, c2, c0, 0
    mcr p15, 0, r0, c2, c0, 1
    ldr r0, =0x333                  @ all three may be read, written and run
    mcr p15, 0, r0, c5, c0, 2
    mcr p15, 0, r0, c5, c0, 3
    ldr r0, =0x0001307D             @ protection unit, caches and fast memory on
    mcr p15, 0, r0, c1, c0, 0
    ldr sp, =0x0B004000
    bl main
    b .

    .text
    .global lunx_ds_sleep
    .type lunx_ds_sleep, %function
lunx_ds_sleep:
    mov r0, #0
    mcr p15, 0, r0, c7, c0, 4       @ wait for an interrupt
    bx lr

@ The compiler calls these two to copy and clear structures.
    .global memcpy, memset
    .type memcpy, %function
    .type memset, %function
memcpy:
    orr r3, r0, r1
    orr r3, r3, r2
    tst r3, #3
    bne 2f
1:  subs r2, r2, #4                 @ by words, if all is aligned
    bxlo lr
    ldr r3, [r1, r2]
    str r3, [r0, r2]
    b 1b
2:  subs r2, r2, #1
    bxlo lr
    ldrb r3, [r1, r2]
    strb r3, [r0, r2]
    b 2b
memset:
    orr r3, r0, r2
    tst r3, #3
    bne 2f
    and r1, r1, #0xFF
    orr r1, r1, r1, lsl #8
    orr r1, r1, r1, lsl #16
1:  subs r2, r2, #4
    bxlo lr
    str r1, [r0, r2]
    b 1b
2:  subs r2, r2, #1
    bxlo lr
    strb r1, [r0, r2]
    b 2b
