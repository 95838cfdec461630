"""generate.py BRUSHES FILE writes a sealed level of about that many brushes, as .map or .t3d by FILE's extension.

The level is a grid of connected rooms, each with seeded pillars, ramps and turned crates, so that the work in it
grows in step with its size. The same arguments always give the same bytes.
"""

import itertools
import math
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Point = tuple[float, float, float]
Outline = list[tuple[float, float]]  # convex, counter-clockwise from above

PITCH, WALL, HEIGHT, DOOR_HALF_WIDTH, DOOR_HEIGHT = 512, 16, 192, 48, 112
MAP_BRUSHES_A_ROOM, T3D_BRUSHES_A_ROOM = 27, 18
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


@dataclass
class Solid:
    faces: list[list[Point]]  # counter-clockwise from outside
    texture: str


@dataclass
class Room:
    x: int  # of its centre
    y: int
    doors: list[bool]  # in the order of STEPS


def prism(outline: Outline, floor: float, top: float, texture: str, rise_along_x: float = 0) -> Solid:
    low = [(x, y, floor) for x, y in outline]
    high = [(x, y, top + (x - outline[0][0]) * rise_along_x) for x, y in outline]
    sides = [[low[i - 1], low[i], high[i], high[i - 1]] for i in range(len(outline))]
    return Solid([high, low[::-1], *sides], texture)


def rectangle(x0: float, y0: float, x1: float, y1: float) -> Outline:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def regular(x: float, y: float, radius: float, corners: int, turn: float) -> Outline:
    angles = (turn + math.tau * i / corners for i in range(corners))
    return [(round(x + radius * math.cos(a), 3), round(y + radius * math.sin(a), 3)) for a in angles]


def beside(room: Room, side: int, outline: Outline) -> Outline:
    """Places an outline that was drawn for the +X side of a room at the origin."""
    dx, dy = STEPS[side]
    return [(room.x + x * dx - y * dy, room.y + x * dy + y * dx) for x, y in outline]


def rooms(count: int) -> list[Room]:
    width = math.ceil(math.sqrt(count))
    places = [(i % width - width // 2, i // width - width // 2) for i in range(count)]
    taken = set(places)
    return [Room(x * PITCH, y * PITCH, [(x + dx, y + dy) in taken for dx, dy in STEPS]) for x, y in places]


def furniture(room: Room, count: int, rng: random.Random) -> Iterator[Solid]:
    for number in range(count):
        x, y = (centre + rng.choice((-1, 1)) * rng.randrange(88, 208, 8) for centre in (room.x, room.y))
        if number % 4 == 0:
            yield prism(regular(x, y, 20, 8, math.pi / 8), 0, HEIGHT, "pillar")
        elif number % 4 == 1:
            yield prism(rectangle(x - 32, y - 24, x + 32, y + 24), 0, 8, "ramp", rise_along_x=0.5)
        elif number % 4 == 2:
            yield prism(regular(x, y, 24, 4, rng.random() * math.tau), 0, rng.randrange(24, 72, 8), "crate")
        else:
            yield prism(rectangle(x - 24, y - 16, x + 24, y + 16), 0, rng.randrange(16, 64, 8), "block")


def shell(room: Room) -> list[Solid]:
    edge, door = PITCH // 2, DOOR_HALF_WIDTH
    plan = beside(room, 0, rectangle(-edge, -edge, edge, edge))
    solids = [prism(plan, -WALL, 0, "floor"), prism(plan, HEIGHT, HEIGHT + WALL, "ceiling")]
    for side, has_door in enumerate(room.doors):
        for start, end, floor in ((-edge, -door, 0), (door, edge, 0), (-door, door, DOOR_HEIGHT * has_door)):
            solids.append(prism(beside(room, side, rectangle(edge - WALL, start, edge, end)), floor, HEIGHT, "wall"))
    return solids


def hollows(room: Room) -> list[Solid]:
    inner, door = PITCH // 2 - WALL, DOOR_HALF_WIDTH
    solids = [prism(beside(room, 0, rectangle(-inner, -inner, inner, inner)), 0, HEIGHT, "wall")]
    for side in (0, 1):
        if room.doors[side]:
            passage = beside(room, side, rectangle(inner, -door, inner + 2 * WALL, door))
            solids.append(prism(passage, 0, DOOR_HEIGHT, "passage"))
    return solids


def texture_axes(face: list[Point]) -> tuple[Point, Point]:
    a, b = ([q - p for p, q in zip(face[0], corner)] for corner in face[1:3])
    normal = [abs(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2]) for i in range(3)]
    return (((0, 1, 0), (0, 0, -1)), ((1, 0, 0), (0, 0, -1)), ((1, 0, 0), (0, -1, 0)))[normal.index(max(normal))]


def spelled(point: Point, separator: str) -> str:
    return separator.join(f"{value:.10g}" for value in point)


def map_lines(brushes: int, rng: random.Random) -> Iterator[str]:
    level = rooms(max(1, round(brushes / MAP_BRUSHES_A_ROOM)))
    yield '{\n"classname" "worldspawn"\n"mapversion" "220"'
    for room in level:
        walls = shell(room)
        for solid in (*walls, *furniture(room, MAP_BRUSHES_A_ROOM - len(walls), rng)):
            yield "{"
            for face in solid.faces:
                points = " ".join(f"( {spelled(point, ' ')} )" for point in face[2::-1])
                axes = " ".join(f"[ {spelled(axis, ' ')} 0 ]" for axis in texture_axes(face))
                yield f"{points} {solid.texture} {axes} 0 1 1"
            yield "}"
    yield "}"
    yield f'{{\n"classname" "info_player_start"\n"origin" "{level[0].x} {level[0].y} 24"\n}}'
    for room in level:
        yield f'{{\n"classname" "light"\n"origin" "{room.x} {room.y} 128"\n}}'


def t3d_brush(solid: Solid, operation: str, name: str) -> Iterator[str]:
    yield f"Begin Actor Class=Brush Name={name}\nCsgOper=CSG_{operation}\nBegin Brush Name={name}Model\nBegin PolyList"
    for face in solid.faces:
        u, v = texture_axes(face)
        yield f"Begin Polygon Texture={solid.texture}\nOrigin 0,0,0"
        yield f"TextureU {spelled(u, ',')}\nTextureV {spelled(v, ',')}"
        yield from (f"Vertex {spelled(point, ',')}" for point in face)
        yield "End Polygon"
    yield "End PolyList\nEnd Brush\nEnd Actor"


def t3d_lines(brushes: int, rng: random.Random) -> Iterator[str]:
    yield "Begin Map"
    for number, room in enumerate(rooms(max(1, round(brushes / T3D_BRUSHES_A_ROOM)))):
        carved = hollows(room)
        for index, solid in enumerate((*carved, *furniture(room, T3D_BRUSHES_A_ROOM - len(carved), rng))):
            yield from t3d_brush(solid, "Subtract" if index < len(carved) else "Add", f"Room{number}Brush{index}")
        actor = "Light" if number else "PlayerStart"
        yield f"Begin Actor Class={actor} Name={actor}{number}\nLocation=(X={room.x},Y={room.y},Z=64)\nEnd Actor"
    yield "End Map"


def generate(brushes: int, path: Path) -> Path:
    lines = t3d_lines if path.suffix == ".t3d" else map_lines
    with path.open("w") as file:
        file.writelines(line + "\n" for line in lines(brushes, random.Random(1)))
    return path


def ring_lines(steps: int) -> Iterator[str]:
    """An OBJ of a torus, with 2 * steps * steps triangles."""
    for around, across in itertools.product(range(steps), repeat=2):
        a, b = math.tau * around / steps, math.tau * across / steps
        radius = 16 + 6 * math.cos(b)
        yield "v " + spelled((radius * math.cos(a), 6 * math.sin(b), -radius * math.sin(a)), " ")
    for around, across in itertools.product(range(steps), repeat=2):
        a, b, c, d = (1 + (around + i) % steps * steps + (across + j) % steps
                      for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)))
        yield f"f {a} {b} {c}\nf {a} {c} {d}"


def generate_props(count: int, path: Path) -> Path:
    """One room, with that many copies of a model of 200 triangles, which is written beside it."""
    path.with_name("ring.obj").write_text("".join(line + "\n" for line in ring_lines(10)))
    rng = random.Random(1)
    with generate(MAP_BRUSHES_A_ROOM, path).open("a") as file:
        for _ in range(count):
            origin = f"{rng.randint(-200, 200)} {rng.randint(-200, 200)} {rng.randint(32, 160)}"
            file.write(f'{{\n"classname" "misc_model"\n"model" "ring.obj"\n"origin" "{origin}"\n'
                       f'"angle" "{rng.randrange(360)}"\n}}\n')
    return path


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    generate(int(sys.argv[1]), Path(sys.argv[2]))
