"""vertices.py LEVEL MAP fails unless every vertex that the editor saved is a corner of a brush of the .map.

It shares no parser with levelc: it finds the faces of a binary file by what stands around their corners.
"""

import itertools
import re
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

TOLERANCE = 0.01
POINT = r"\(\s*(\S+) (\S+) ([^\s)]+)\s*\)"


def corners_of_brush(text: str) -> np.ndarray:
    """Where three of its planes meet, if that is behind all of them."""
    points = np.array(re.findall(POINT, text), float).reshape(-1, 3, 3)
    normals = np.cross(points[:, 0] - points[:, 1], points[:, 2] - points[:, 1])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    distances = (normals * points[:, 1]).sum(axis=1)
    triples = np.array(list(itertools.combinations(range(len(points)), 3)))
    triples = triples[abs(np.linalg.det(normals[triples])) > 1e-9]
    meetings = np.linalg.solve(normals[triples], distances[triples][..., None])[..., 0]
    return meetings[(meetings @ normals.T - distances < 1e-5).all(axis=1)]


def rmf_vertices(data: bytes) -> Iterator[np.ndarray]:
    """Each solid's faces follow its class name, 11 bytes and their count. Versions 1.8 and 2.2."""
    texture_bytes = 320 if struct.unpack_from("<f", data)[0] > 2 else 296
    for solid in re.finditer(b"\x0aCMapSolid\0", data):
        at = solid.end() + 15
        for _ in range(struct.unpack_from("<i", data, at - 4)[0]):
            count = struct.unpack_from("<i", data, at + texture_bytes)[0]
            yield np.frombuffer(data, "<f4", 3 * count, at + texture_bytes + 4).reshape(-1, 3)
            at += texture_bytes + 4 + 12 * count + 36


def jmf_vertices(data: bytes) -> Iterator[np.ndarray]:
    """A face's count of corners stands 68 bytes before its texture's name, and the corners 84 bytes after."""
    for name in re.finditer(rb"\w{3,16}\0{48}", data):
        count = struct.unpack_from("<i", data, name.start() - 68)[0]
        normal = struct.unpack_from("<3f", data, name.start() + 64)
        if 3 <= count <= 256 and abs(np.linalg.norm(normal) - 1) < 1e-3:
            yield np.frombuffer(data, "<f4", 6 * count, name.start() + 84).reshape(-1, 6)[:, :3]


def vmf_vertices(data: bytes) -> Iterator[np.ndarray]:
    for solid in re.split(r"\n\s*solid\s", data.decode("latin-1"))[1:]:
        yield corners_of_brush(" ".join(re.findall(r'"plane" "(.*)"', solid)))


def main() -> None:
    level, written = map(Path, sys.argv[1:])
    reader = {".rmf": rmf_vertices, ".jmf": jmf_vertices, ".vmf": vmf_vertices}[level.suffix]
    saved = np.unique(np.vstack(list(reader(level.read_bytes()))), axis=0)
    brushes = re.findall(r"^\{\n((?:\(.*\n)+)", written.read_text("latin-1"), re.MULTILINE)
    corners = np.unique(np.vstack([corners_of_brush(brush) for brush in brushes]), axis=0)
    moves = np.array([np.linalg.norm(corners - vertex, axis=1).min() for vertex in saved])
    print(f"{level.name}: {len(saved)} vertices, moved by {moves.max():.2g} at most")
    if moves.max() > TOLERANCE:
        sys.exit(f"{(moves > TOLERANCE).sum()} have moved, such as {saved[moves.argmax()]}")


main()
