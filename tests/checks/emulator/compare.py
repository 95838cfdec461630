"""compare.py ROM MAP TEXTURES "X Y Z YAW PITCH" true|false PICTURE

Holds the ROM's first picture against a rendering of the map, with or without light. To show that the tolerance means
something, a rendering with one texture upside down and one with a wall missing must both fail. PICTURE gets the
screenshot and the three renderings side by side.
"""

import copy
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import reference
from screen import HEIGHT, WIDTH, screenshot

BLOCK = 4  # pixels; the DS rounds corners to whole ones, so single pixels cannot agree
BLOCK_TOLERANCE = 8  # out of 255, one step of the DS's colours
MOST_WRONG_BLOCKS = 0.05


def wrong_blocks(a: np.ndarray, b: np.ndarray) -> float:
    means = (a - b).reshape(HEIGHT // BLOCK, BLOCK, WIDTH // BLOCK, BLOCK, 3).mean((1, 3))
    return float((np.abs(means).mean(2) > BLOCK_TOLERANCE).mean())


def commonest(values: np.ndarray) -> object:
    return Counter(values.tolist()).most_common(1)[0][0]


def main(rom: str, source: str, textures: str, camera: str, lit: str, picture: str) -> int:
    def render(level: reference.Level) -> tuple[reference.Sight, np.ndarray]:
        sight = reference.look(level, Path(textures), reference.numbers(camera))
        colors = sight.colors * reference.light_on(level, sight) if lit == "true" else sight.colors
        return sight, colors.reshape(HEIGHT, WIDTH, 3)

    shown = screenshot(Path(rom))
    level = reference.read_level(Path(source))
    sight, expected = render(level)

    flipped, texture = copy.deepcopy(level), commonest(sight.textures)
    for brush in flipped.brushes:
        brush.mappings[[name == texture for name in brush.textures], 1] *= -1
    breached = copy.deepcopy(level)
    del breached.brushes[commonest(sight.brushes[(np.abs(sight.normals[:, 2]) < 0.5) & (sight.brushes >= 0)])]

    renderings = [expected, render(flipped)[1], render(breached)[1]]
    strip = np.hstack([shown, *renderings]).round().astype(np.uint8)
    subprocess.run(["convert", "-size", f"{strip.shape[1]}x{HEIGHT}", "-depth", "8", "rgb:-", picture],
                   input=strip.tobytes(), check=True)
    right, *faulty = (wrong_blocks(shown, rendering) for rendering in renderings)
    print(f"{Path(rom).name}: {right:.1%} of blocks differ; {faulty[0]:.1%} with {texture} flipped, "
          f"{faulty[1]:.1%} with a wall missing")
    return 0 if right <= MOST_WRONG_BLOCKS < min(faulty) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
