"""pond.py FOLDER: writes a yard with a pond and a lamp, under clouds (pond.map) or a sky box (boxed.map)."""

import itertools
import struct
import sys
import zlib
from pathlib import Path

import numpy as np

Point = tuple[int, int, int]


def write_png(path: Path, pixels: np.ndarray) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + row.astype(np.uint8).tobytes() for row in pixels)
    header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 8, 2, 0, 0, 0)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) +
                     chunk(b"IEND", b""))


def patches(color: Point, side: int, patch: int, seed: int) -> np.ndarray:
    """Squares in four shades of a colour, so that any movement shows."""
    shades = np.random.RandomState(seed).choice((0.4, 0.6, 0.8, 1), (side // patch, side // patch))
    return np.kron(shades, np.ones((patch, patch)))[:, :, None] * color


def write_textures(folder: Path, side: int) -> None:
    clouds = patches((255, 255, 255), side, side // 8, 1)
    images = {"stone": patches((200, 180, 150), side, 2, 2), "star_water": patches((0, 220, 160), side, 4, 3),
              "+0lamp": patches((255, 0, 0), 16, 4, 4), "+1lamp": patches((255, 255, 0), 16, 4, 4),
              "sky1": np.hstack([clouds * (clouds == 255), patches((90, 140, 255), side, side // 8, 5)])}
    for seed, suffix in enumerate(("rt", "lf", "ft", "bk", "up", "dn")):
        images[f"env/dusk_{suffix}"] = patches((255, 40 * seed, 200), 32, 2, seed)
    for name, pixels in images.items():
        write_png(folder / f"{name}.png", pixels)


def block(low: Point, high: Point, texture: str) -> str:
    text = "{\n"
    for axis, (corner, sign) in itertools.product(range(3), ((low, -1), (high, 1))):
        steps = np.roll(np.eye(3, dtype=int), -axis, 0) * 64
        points = np.array(corner) + (sign * steps[1], 0 * steps[0], steps[2])
        text += " ".join("( %d %d %d )" % tuple(point) for point in points) + f" {texture} 0 0 0 1 1\n"
    return text + "}\n"


def walls(bottom: int, top: int, texture: str) -> str:
    return "".join(block((*low, bottom), (*high, top), texture) for low, high in (
        ((-528, -528), (-512, 528)), ((1024, -528), (1040, 528)), ((-512, -528), (1024, -512)),
        ((-512, 512), (1024, 528))))


def level(world_keys: str) -> str:
    brushes = (block((-528, -528, -16), (1040, 528, 0), "stone") + walls(0, 64, "stone") + walls(64, 256, "sky1") +
               block((-528, -528, 256), (1040, 528, 272), "sky1") + block((-220, -60, 0), (-60, 60, 4), "*water") +
               block((0, -32, 0), (16, 32, 64), "+0lamp"))
    points = {"info_player_start": "-300 0 24", "light": "-260 -90 120"}
    return (f'{{\n"classname" "worldspawn"\n"_minlight" "160"\n{world_keys}{brushes}}}\n' +
            "".join(f'{{\n"classname" "{name}"\n"origin" "{origin}"\n}}\n' for name, origin in points.items()))


def main(folder: Path) -> None:
    write_textures(folder / "textures", 64)
    (folder / "pond.map").write_text(level(""))
    (folder / "boxed.map").write_text(level('"sky" "dusk"\n'))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
