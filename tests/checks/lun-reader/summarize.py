"""Prints what summarize.c should for the .lun on standard input, from the format's description alone."""

import struct
import sys

data = sys.stdin.buffer.read()
counts, offsets = struct.unpack_from("<4I", data, 8), struct.unpack_from("<4I", data, 24)
checksum = 0
for count, offset, layout in zip(counts, offsets, ("64s", "<3i", "<3H6hH", "<Bxh3i2H")):
    for record in struct.iter_unpack(layout, data[offset : offset + count * struct.calcsize(layout)]):
        for value in record[0].rstrip(b"\0") if layout == "64s" else record:
            checksum = (checksum * 31 + value) % 2**32
for value in (*counts, checksum):
    print(f"{value:08x}")
