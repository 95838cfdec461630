"""Writes the tiny game beside this script: one ground set, one special picture and a pack of two levels."""
import functools
import operator
import struct
from pathlib import Path

# A digit is a colour number in hexadecimal; a dot is transparent.
TERRAIN = [["99999999"] * 4, ["a.......", "aa......", "aaa.....", "aaaa...."]]
# Picture, effect, and trigger in the file's units.
OBJECTS = [(["11111111"] * 8, 1, (1, 2, 1, 1)), (["2222222222222222"] * 4, 0, (0, 0, 0, 0)),
           (["3.3.3.3."] * 4, 5, (0, 1, 2, 1))]


def section(data: bytes) -> bytes:
    """Packs runs of one byte as copies, and the rest as single literals."""
    backward, bits, i = data[::-1], "", 0
    while i < len(data):
        run = 0
        while i > 0 and run < 256 and backward[i + run:i + run + 1] == backward[i - 1:i]:
            run += 1
        bits += f"110{run - 1:08b}{0:012b}" if run > 1 else f"00000{backward[i]:08b}"
        i += max(run, 1)
    first = len(bits) % 8
    groups = [bits[:first]] + [bits[k:k + 8] for k in range(first, len(bits), 8)]
    payload = bytes(int(group[::-1] or "0", 2) for group in reversed(groups))
    return struct.pack(">BBII", first, functools.reduce(operator.xor, payload), len(data), len(payload) + 10) + payload


def planes(rows: list[str], count: int) -> bytes:
    """The colour planes, then the mask."""
    pixels = "".join(rows)
    tests = [[c != "." and int(c, 16) >> k & 1 for c in pixels] for k in range(count)] + [[c != "." for c in pixels]]
    bits = "".join(str(int(bit)) for plane in tests for bit in plane)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def ground_files() -> tuple[bytes, bytes]:
    objects = terrain = object_bits = terrain_bits = b""
    for rows, effect, trigger in OBJECTS:
        size = len(rows) * len(rows[0]) // 8
        objects += struct.pack("<H4BHH4xHH3BHH3x", 0, 0, 1, len(rows[0]), len(rows), 5 * size, 4 * size, *trigger,
                               effect, len(object_bits), len(object_bits))
        object_bits += planes(rows, 4)
    for rows in TERRAIN:
        size = len(rows) * len(rows[0]) // 8
        terrain += struct.pack("<BBHH2x", len(rows[0]), len(rows), len(terrain_bits), len(terrain_bits) + 3 * size)
        terrain_bits += planes(rows, 3)
    custom = b"".join(bytes([n, 0, 60]) for n in range(8, 16))
    standard = b"".join(bytes([n, 60, 0]) for n in range(8))
    ground = objects.ljust(448, b"\0") + terrain.ljust(512, b"\0") + bytes(24) + custom + standard + bytes(24)
    return ground, section(terrain_bits) + section(object_bits)


def special_picture() -> bytes:
    """The top row of each strip begins with 8 pixels of colour 1."""
    strip = b"\x00\xff" + b"\x81\x00" * 112 + bytes([257 - 63, 0]) + b"\x80"
    return section(bytes([0, 0, 0, 63, 32, 0]).ljust(40, b"\0") + strip * 4)


def level(title: str, special: int) -> bytes:
    header = struct.pack(">16H", 50, 10, 5, 3, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, special, 0)
    objects = b"".join(struct.pack(">hhHBB", x + 16, y, number, flags, 15)
                       for number, x, y, flags in [(1, 8, 0, 0), (0, 40, 14, 0x80), (2, 64, 20, 0)])
    plain, erase, flip, behind = 0, 1, 2, 4
    pieces = [(0, 16, 20, plain), (1, 16, 20, erase), (1, 32, 20, flip), (0, 32, 20, behind | erase),
              (0, 40, 20, plain)]
    terrain = b"".join(struct.pack(">I", flags << 29 | x + 16 << 16 | y + 4 << 7 | number)
                       for number, x, y, flags in pieces)
    return header + objects.ljust(256, b"\0") + terrain.ljust(1600, b"\xff") + bytes(128) + title.encode().ljust(32)


def main() -> None:
    ground, graphics = ground_files()
    files = {"GROUND0O.DAT": ground, "VGAGR0.DAT": graphics, "VGASPEC0.DAT": special_picture(),
             "yard.lvl": level("Yard", 0), "LEVEL000.DAT": section(level("Yard", 0)) + section(level("Mural", 1))}
    for name, data in files.items():
        (Path(__file__).parent / name).write_bytes(data)


if __name__ == "__main__":
    main()
