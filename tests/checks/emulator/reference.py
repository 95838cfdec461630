"""Renders a Valve 220 map by casting rays at its brushes and its OBJ models. It shares no code with levelc."""

import re
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
from screen import HEIGHT, WIDTH

UNDRAWN = {"clip", "skip", "hint", "hintskip", "trigger", "origin", "*waterskip", "*slimeskip", "*lavaskip"}
FACE = re.compile(r"\((.*?)\) *\((.*?)\) *\((.*?)\) +(\S+) +\[(.*?)\] *\[(.*?)\] +\S+ +(\S+) +(\S+)")


@dataclass
class Brush:
    normals: np.ndarray
    distances: np.ndarray
    textures: list[str]
    mappings: np.ndarray  # for each face, two rows that take (x, y, z, 1) to texels
    moves: bool


@dataclass
class Prop:
    corners: np.ndarray  # of each triangle
    uvs: np.ndarray  # likewise
    image: Path


@dataclass
class Level:
    entities: list[dict[str, str]] = field(default_factory=list)
    brushes: list[Brush] = field(default_factory=list)
    props: list[Prop] = field(default_factory=list)


@dataclass
class Sight:
    """For each pixel, in rows."""

    colors: np.ndarray
    points: np.ndarray
    normals: np.ndarray
    textures: np.ndarray
    brushes: np.ndarray


def numbers(text: str) -> np.ndarray:
    return np.array(text.split(), float)


def make_brush(faces: list[tuple[str, ...]], class_name: str) -> Brush:
    p0, p1, p2 = (np.array([numbers(face[i]) for face in faces]) for i in range(3))
    normals = np.cross(p0 - p1, p2 - p1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    mappings = np.array([[numbers(face[4 + i]) / ([float(face[6 + i]) or 1] * 3 + [1]) for i in range(2)]
                         for face in faces])
    moves = not class_name.startswith(("worldspawn", "func_group", "func_detail"))
    return Brush(normals, (normals * p1).sum(1), [face[3].lower() for face in faces], mappings, moves)


def read_prop(path: Path, origin: np.ndarray) -> Prop:
    """An OBJ has Y up. Its one image has its own name."""
    lines = [line.split() for line in path.read_text().splitlines() if line]
    points = np.array([line[1:] for line in lines if line[0] == "v"], float)[:, [0, 2, 1]] * [1, -1, 1] + origin
    uvs = np.array([line[1:3] for line in lines if line[0] == "vt"], float)
    faces = [[[int(number) - 1 for number in corner.split("/")[:2]] for corner in line[1:]]
             for line in lines if line[0] == "f"]
    fans = np.array([[face[0], face[k - 1], face[k]] for face in faces for k in range(2, len(face))])
    return Prop(points[fans[..., 0]], uvs[fans[..., 1]], path.with_suffix(".png"))


def read_level(path: Path) -> Level:
    level, faces, depth = Level(), [], 0
    for line in map(str.strip, path.read_text("latin-1").splitlines()):
        depth += (line == "{") - (line == "}")
        if line == "{" and depth == 1:
            level.entities.append({})
        elif pair := re.fullmatch(r'"(.*?)" "(.*)"', line):
            level.entities[-1][pair[1]] = pair[2]
        elif face := FACE.match(line):
            faces.append(face.groups())
        elif line == "}" and faces:
            if not level.entities[-1]["classname"].startswith("trigger_"):
                level.brushes.append(make_brush(faces, level.entities[-1]["classname"]))
            faces = []
    level.props = [read_prop(path.parent / entity["model"], numbers(entity["origin"]))
                   for entity in level.entities if entity.get("model", "").endswith(".obj")]
    return level


@cache
def read_image(folder: Path, texture: str) -> np.ndarray:
    stems = {texture, texture.replace("*", "star_").replace("+", "plus_")}
    names = {stem + ending for stem in stems for ending in (".png", "_fbr.png")}
    path = next(path for path in sorted(folder.rglob("*.png")) if str(path.relative_to(folder)).lower() in names)
    data = path.read_bytes()
    width, height = int.from_bytes(data[16:20], "big"), int.from_bytes(data[20:24], "big")
    pixels = subprocess.run(["convert", "png:-", "-depth", "8", "rgba:-"], input=data, capture_output=True, check=True)
    return np.frombuffer(pixels.stdout, np.uint8).reshape(height, width, 4)


def entries(brush: Brush, origin: np.ndarray, directions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far along each ray it enters the brush, or infinity; and through which face."""
    heights = (brush.normals @ origin - brush.distances)[:, None]
    rates = brush.normals @ directions.T
    rates[rates == 0] = 1e-30
    crossings = -heights / rates
    inward = np.where(rates < 0, crossings, -np.inf)
    enter, leave = inward.max(0), np.where(rates > 0, crossings, np.inf).min(0)
    return np.where((enter > 0) & (enter <= leave), enter, np.inf), inward


def draw_prop(prop: Prop, eye: np.ndarray, rays: np.ndarray, depth: np.ndarray, sight: Sight) -> None:
    image = read_image(prop.image.parent, prop.image.stem)
    for (a, b, c), uvs in zip(prop.corners - eye, prop.uvs):
        normal = np.cross(b - a, c - a)
        shares = rays @ np.array([np.cross(b, c), np.cross(c, a), np.cross(a, b)]).T
        hit = np.flatnonzero((shares < 0).all(1))  # from the front
        distances = (a @ normal) / (rays[hit] @ normal)
        hit, distances = hit[distances < depth[hit]], distances[distances < depth[hit]]
        u, v = (shares[hit] / shares[hit].sum(1, keepdims=True) @ uvs).T
        rows, columns = np.floor([(1 - v) * image.shape[0], u * image.shape[1]]).astype(int)
        depth[hit], sight.colors[hit] = distances, image[rows % image.shape[0], columns % image.shape[1], :3]
        sight.points[hit], sight.normals[hit] = eye + rays[hit] * distances[:, None], normal / np.linalg.norm(normal)
        sight.textures[hit], sight.brushes[hit] = prop.image.stem, -1


def look(level: Level, images: Path, camera: np.ndarray) -> Sight:
    """`camera` is X, Y, Z, yaw and pitch. The view is 75 degrees wide. DeSmuME samples a pixel at its corner."""
    eye, (yaw, pitch) = camera[:3], np.radians(camera[3:])
    ahead = np.array([np.cos(pitch) * np.cos(yaw), np.cos(pitch) * np.sin(yaw), -np.sin(pitch)])
    right = np.array([np.sin(yaw), -np.cos(yaw), 0])
    rows, columns = np.divmod(np.arange(WIDTH * HEIGHT), WIDTH)
    pixel = 2 * np.tan(np.radians(37.5)) / WIDTH
    rays = ahead + pixel * (np.outer(columns - WIDTH / 2, right)
                            + np.outer(HEIGHT / 2 - rows, np.cross(right, ahead)))

    depth = np.full(len(rays), 1e9)
    sight = Sight(*np.zeros((3, len(rays), 3)), np.full(len(rays), "", object), np.full(len(rays), -1))
    for index, brush in enumerate(level.brushes):
        distances, crossings = entries(brush, eye, rays)
        nearer = np.flatnonzero(distances <= depth + 1e-6)  # the later brush wins a tie
        faces = crossings[:, nearer].argmax(0)
        for face in np.unique(faces):
            if brush.textures[face].split("/")[-1] in UNDRAWN:
                continue
            image, hit = read_image(images, brush.textures[face]), nearer[faces == face]
            points = eye + rays[hit] * distances[hit, None]
            u, v = np.floor(brush.mappings[face, :, :3] @ points.T + brush.mappings[face, :, 3:]).astype(int)
            texels = image[v % image.shape[0], u % image.shape[1]]
            shows = texels[:, 3] >= 128
            hit = hit[shows]
            depth[hit], sight.colors[hit], sight.points[hit] = distances[hit], texels[shows, :3], points[shows]
            sight.normals[hit], sight.textures[hit] = brush.normals[face], brush.textures[face]
            sight.brushes[hit] = index
    for prop in level.props:
        draw_prop(prop, eye, rays, depth, sight)
    return sight


def light_on(level: Level, sight: Sight) -> np.ndarray:
    """From 0 to 1 for each pixel, with shadows. It knows only the keys that the sample level uses."""
    def is_wall(brush: Brush) -> bool:
        names = [texture.split("/")[-1] for texture in brush.textures]
        return not brush.moves and not any(name[0] in "!*{" or name in UNDRAWN - {"skip"} for name in names)

    total = np.zeros_like(sight.points)
    for light in (entity for entity in level.entities if entity["classname"].startswith("light")):
        rays = sight.points + sight.normals / 2 - numbers(light["origin"])
        distance = np.linalg.norm(rays, axis=1)
        cosine = -(rays * sight.normals).sum(1) / distance
        strength = np.maximum(float(light["light"]) - distance, 0) * np.where(cosine > 0, 0.5 + 0.5 * cosine, 0)
        reached = np.flatnonzero(strength)
        for wall in filter(is_wall, level.brushes):
            reached = reached[entries(wall, numbers(light["origin"]), rays[reached])[0] >= 1]
        total[reached] += np.outer(strength[reached], numbers(light["_color"]) / 255)
    total[[texture.split("/")[-1].startswith(("!", "*")) for texture in sight.textures]] = 256
    return np.clip(total, float(level.entities[0]["_minlight"]), 256) / 256
