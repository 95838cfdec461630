"""Holds a ROM's first picture against a rendering of its source map.

To show that the tolerance means something, renderings with a fault put in on purpose must fail it.
"""

import argparse
import copy
import itertools
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import reference
from screen import HEIGHT, WIDTH, save_side_by_side, screenshot

COLOR_STEP = 8  # of the DS, out of 255
MOST_WRONG_PIXELS = 0.35  # of any tile; textures have no mipmaps, so distant texels are picked almost by chance
MOST_LIGHT_ERROR = 7  # out of 255; vertex colours only approximate light that is worked out for each pixel


def tile_means(values: np.ndarray, side: int) -> np.ndarray:
    return values.reshape(HEIGHT // side, side, WIDTH // side, side, -1).mean((1, 3))


def wrong_pixels(shown: np.ndarray, wanted: np.ndarray) -> float:
    """Their share in the worst tile. The DS rounds corners to whole pixels, so a neighbour's colour counts too."""
    shifts = itertools.product((-1, 0, 1), repeat=2)
    errors = np.min([np.abs(shown - np.roll(wanted, shift, (0, 1))).max(2) for shift in shifts], 0)
    return float(tile_means(errors.round() > COLOR_STEP, 32).max())


def light_error(shown: np.ndarray, wanted: np.ndarray) -> float:
    return float(np.abs(tile_means(shown - wanted, 16)).mean())


def commonest(values: np.ndarray) -> object:
    return Counter(values.tolist()).most_common(1)[0][0]


def with_a_texture_flipped(level: reference.Level, sight: reference.Sight) -> reference.Level:
    level, texture = copy.deepcopy(level), commonest(sight.textures)
    for brush in level.brushes:
        brush.mappings[[name == texture for name in brush.textures], 1] *= -1
    return level


def with_a_wall_missing(level: reference.Level, sight: reference.Sight) -> reference.Level:
    wall = commonest(sight.brushes[(np.abs(sight.normals[:, 2]) < 0.5) & (sight.brushes >= 0)])
    return reference.Level(level.entities, level.brushes[:wall] + level.brushes[wall + 1:], level.props)


def without_props(level: reference.Level, _sight: reference.Sight) -> reference.Level:
    return reference.Level(level.entities, level.brushes)


def renderings(arguments: argparse.Namespace) -> dict[str, np.ndarray]:
    """The right one first."""
    level = reference.read_level(arguments.map)
    sight = reference.look(level, arguments.textures, arguments.camera)
    if arguments.faults == ["even-light"]:
        light = reference.light_on(level, sight)
        return {"right": sight.colors * light, "even-light": sight.colors * light.mean(0)}
    faults = {"flipped-texture": with_a_texture_flipped, "missing-wall": with_a_wall_missing,
              "missing-prop": without_props}
    faulty = {name: reference.look(faults[name](level, sight), arguments.textures, arguments.camera).colors
              for name in arguments.faults}
    return {"right": sight.colors, **faulty}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("rom", "map", "textures"):
        parser.add_argument(name, type=Path)
    parser.add_argument("camera", type=reference.numbers, help='"X Y Z YAW PITCH"')
    parser.add_argument("picture", type=Path, help="gets the screenshot and the renderings, side by side")
    parser.add_argument("faults", nargs="+", choices=("flipped-texture", "missing-wall", "missing-prop", "even-light"),
                        help="even-light, alone, is for a ROM with baked light")
    arguments = parser.parse_args()

    shown = screenshot(arguments.rom)
    pictures = {name: pixels.reshape(HEIGHT, WIDTH, 3) for name, pixels in renderings(arguments).items()}
    save_side_by_side([shown, *pictures.values()], arguments.picture)

    measure, limit = (light_error, MOST_LIGHT_ERROR) if "even-light" in pictures else (wrong_pixels, MOST_WRONG_PIXELS)
    errors = {name: round(measure(shown, pixels), 2) for name, pixels in pictures.items()}
    print(f"{measure.__name__} {errors}, limit {limit}")
    return 0 if errors.pop("right") <= limit < min(errors.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
