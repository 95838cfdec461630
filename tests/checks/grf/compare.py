"""compare.py FOLDER TEXTURES MEMORY holds a.lun and a*.grf against source.lun and the images."""

import struct
import subprocess
import sys
from pathlib import Path

import numpy as np

A3I5, CLEAR_FIRST_COLOR = 129, 1


def read_lun(path: Path) -> tuple[list[str], np.ndarray]:
    """The textures' names, and for each face three vertices, three u, three v and its texture."""
    data = path.read_bytes()
    textures, _, faces, _, names_at, _, faces_at, _ = struct.unpack_from("<8I", data, 8)
    names = [data[at:at + 64].split(b"\0")[0].decode() for at in range(names_at, names_at + 64 * textures, 64)]
    return names, np.frombuffer(data, "<i2", 10 * faces, faces_at).reshape(-1, 10)


def read_grf(path: Path) -> tuple[np.ndarray, int]:
    """Rows of red, green, blue and alpha from 0 to 1, and the bytes that the texels take."""
    data = path.read_bytes()
    assert struct.unpack_from("<4sI4s", data) == (b"RIFF", len(data) - 8, b"GRF ")
    chunks, at = {}, 12
    while at < len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        chunks[name], at = data[at + 8:at + 8 + size], at + 8 + size
    version, depth, _, _, colors, flags, width, height = struct.unpack("<5H4xHII", chunks.pop(b"HDRX"))
    assert version == 2 and all(struct.unpack_from("<I", each)[0] == (len(each) - 4) << 8 for each in chunks.values())
    texels = chunks[b"GFX "][4:]
    if depth == 16:
        words = np.frombuffer(texels, "<u2")
        alpha = words >> 15
    else:
        bits = 8 if depth == A3I5 else depth
        places = (np.frombuffer(texels, np.uint8)[:, None] >> np.arange(0, 8, bits) & (1 << bits) - 1).ravel()
        alpha = (places >> 5) / 7 if depth == A3I5 else (places > 0) | (not flags & CLEAR_FIRST_COLOR)
        words = np.frombuffer(chunks[b"PAL "], "<u2", colors, 4)[places & 31 if depth == A3I5 else places]
    channels = [(words >> shift & 31) / 31 for shift in (0, 5, 10)]
    return np.stack([*channels, alpha], 1).reshape(height, width, 4), len(texels)


def source_image(path: Path, width: int, height: int) -> tuple[np.ndarray, list[int]]:
    """By ImageMagick, at that size; and its own size."""
    png = path.read_bytes()
    own = subprocess.check_output(["identify", "-format", "%w %h", "-"], input=png).split()
    pixels = subprocess.check_output(["convert", "-", "-scale", f"{width}x{height}!", "-depth", "8", "rgba:-"],
                                     input=png)
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4) / 255, list(map(int, own))


def main(folder: Path, images: Path, memory: int) -> None:
    (names, faces), (source_names, source_faces) = read_lun(folder / "a.lun"), read_lun(folder / "source.lun")
    assert names == source_names and (faces[:, 9] == source_faces[:, 9]).all()
    used = 0
    for number, name in enumerate(names):
        stored, size = read_grf(folder / (f"a_{number}.grf" if number else "a.grf"))
        used += size
        if not (images / f"{name}.png").exists():
            continue  # a prop's own
        height, width, _ = stored.shape
        wanted, own_size = source_image(images / f"{name}.png", width, height)
        error = np.abs(stored[..., :3] * stored[..., 3:] - wanted[..., :3] * wanted[..., 3:]).mean()
        print(f"{name}: {width} by {height}, off by {255 * error:.1f}")
        assert error < (0.015 if memory > 65536 else 0.06)
        worn = faces[:, 9] == number
        for columns, side, own_side in zip((np.s_[3:6], np.s_[6:9]), (width, height), own_size):
            repeats = faces[worn, columns] / 16 / side - source_faces[worn, columns] / 16 / own_side
            assert np.abs(repeats - repeats.round()).max() <= 1 / 16 / min(side, own_side)
    assert used <= memory


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
