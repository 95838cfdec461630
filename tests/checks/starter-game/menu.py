"""menu.py LEVELC PROJECT reads ROMs as a console's menu does, by the layout in GBATEK, with no code of levelc."""

import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

levelc, project = sys.argv[1], Path(sys.argv[2])


def checksum(data):
    """As a division of polynomials, by x^16 + x^15 + x^2 + 1, with the bits of each byte from the lowest."""
    remainder = 0xFFFF
    for bit in np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").tolist():
        remainder = remainder << 1 ^ bit << 16
        remainder ^= 0x18005 if remainder >> 16 else 0
    return int(f"{remainder:016b}"[::-1], 2)


def menu_entry(path):
    """The short title, the long one, and the icon as RGBA with five bits a channel and alpha 0 or 1."""
    rom = path.read_bytes()
    assert struct.unpack_from("<H", rom, 0x15E)[0] == checksum(rom[:0x15E]), "the header's checksum is wrong"
    (start,), (size,) = struct.unpack_from("<I", rom, 0x68), struct.unpack_from("<I", rom, 0x80)
    programs_end = max(offset + length for offset, length in struct.iter_unpack("<I8xI", rom[0x20:0x40]))
    assert max(0x8000, programs_end) <= start <= size - 0x840 and size == len(rom) <= 0x20000 << rom[0x14]

    banner = rom[start:start + 0x840]
    assert struct.unpack_from("<2H", banner) == (1, checksum(banner[0x20:])), "the banner's checksum is wrong"
    title, = {banner[at:at + 0x100].decode("utf-16-le").split("\0")[0] for at in range(0x240, 0x840, 0x100)}
    pairs = np.frombuffer(banner, np.uint8, 0x200, 0x20)
    indices = np.stack([pairs & 15, pairs >> 4], 1).reshape(4, 4, 8, 8).swapaxes(1, 2).reshape(32, 32)
    colours = np.frombuffer(banner, "<u2", 16, 0x220)[indices]
    icon = np.dstack([colours & 31, colours >> 5 & 31, colours >> 10 & 31, indices > 0]) * (indices > 0)[..., None]
    return rom[:12].rstrip(b"\0").decode("ascii"), title, icon


def as_shown(rgba):
    opaque = rgba[..., 3:] >= 128
    return np.dstack([np.round(rgba[..., :3] * (31 / 255)), opaque]) * opaque


def convert(source, *options):
    return subprocess.run([levelc, source, "-o", "out.nds", "--quiet", *options], cwd=project, capture_output=True,
                          text=True)


def entry_of(source, *options):
    result = convert(source, *options)
    assert result.returncode == 0, result.stderr
    return menu_entry(project / "out.nds")


def refusal_of(source, *options):
    result = convert(source, *options)
    assert result.returncode != 0, f"{source} {options} was taken"
    return result.stderr


assert checksum(b"123456789") == 0x4B37  # the published check value of CRC-16/MODBUS

own_icon = as_shown(np.asarray(Image.open(project / "icon.png").convert("RGBA")))
for short, title, icon in menu_entry(project / "build/game.nds"), entry_of("maps/cellar.map"):
    assert (short, title) == ("MY GAME", "My game") and np.array_equal(icon, own_icon)

# 15 colours in blocks of 4 by 4, which halving keeps as they are. The image is twice as wide as it is high.
blocks = np.arange(8 * 16).reshape(8, 16, 1) * 7 % 15 * [17, 5, -17, 0] + [0, 90, 255, 255]
Image.fromarray(blocks.repeat(4, 0).repeat(4, 1).astype(np.uint8)).save(project / "wide.png")
(project / "tiny.arm9").write_bytes(b"\xFE\xFF\xFF\xEA")
(project / "own.yaml").write_text("nds:\n  icon: wide.png\n  title: |\n    Mühle\n    風車 🎲\n    Us\n", "utf-8")
short, title, icon = entry_of("tiny.arm9", "--profile", "own.yaml")
assert (short, title) == ("M__HLE", "Mühle\n風車 🎲\nUs"), (short, title)
assert np.array_equal(icon, np.pad(as_shown(blocks).repeat(2, 0).repeat(2, 1), ((8, 8), (0, 0), (0, 0))))

short, title, icon = entry_of("tiny.arm9", "--profile", "lunna")
assert (short, title) == ("TINY", "tiny") and 0.3 < icon[..., 3].mean() < 1

assert "missing-icon" in refusal_of("tiny.arm9", "--set", "nds.icon=absent.png")
assert "127 characters" in refusal_of("tiny.arm9", "--set", "nds.title=" + "x" * 128)
assert "objcopy" in refusal_of("build/game.elf", "--from", "arm9")
(project / "huge.arm9").write_bytes(bytes(0x3BFE01))
assert "main-memory" in refusal_of("huge.arm9")
