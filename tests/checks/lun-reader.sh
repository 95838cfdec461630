#!/bin/bash
# The installed lun.h reads a real level alike on the host and on an emulated ARM946E-S.
. tests/checks/lib/common.sh
need cc arm-none-eabi-gcc qemu-arm
need_shared

install_in_scratch
cp tests/checks/lun-reader/* "$scratch"
cd "$scratch"
quietly isolated levelc "$shared/levels/quake/lq_e1m1.map" -o level.lun

flags=(-std=c99 -O2 -Wall -Wextra -Wpedantic -Wconversion -Werror -I "$prefix/include")
isolated cc "${flags[@]}" summarize.c -o on-host
isolated arm-none-eabi-gcc "${flags[@]}" -mcpu=arm946e-s -ffreestanding -nostdlib summarize.c -o on-arm

python3 summarize.py <level.lun >expected
./on-host <level.lun | diff expected - || fail "the host reads it wrongly"
qemu-arm -cpu arm946 ./on-arm <level.lun | diff expected - || fail "the ARM946E-S reads it wrongly"
if head -c -1 level.lun | qemu-arm -cpu arm946 ./on-arm; then
    fail "a cut file was accepted"
fi
cat expected
