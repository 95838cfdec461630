"""Reads the triangles of GLB and OBJ files, by the formats' specifications."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

COMPONENTS = {5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}


@dataclass
class Triangles:
    """Each array has a row for each triangle and a column for each corner. Y is up, and v grows down the image."""

    positions: np.ndarray
    normals: np.ndarray
    texels: np.ndarray


def png_size(png: bytes) -> tuple[int, int]:
    return struct.unpack_from(">II", png, 16)


def triangles_of(corners: list[np.ndarray]) -> Triangles:
    rows = np.vstack([np.zeros((0, 8)), *corners]).reshape(-1, 3, 8)
    return Triangles(rows[..., :3], rows[..., 3:6], rows[..., 6:])


def open_glb(path: Path) -> tuple[dict, bytes]:
    data = path.read_bytes()
    json_end = 20 + struct.unpack_from("<I", data, 12)[0]
    return json.loads(data[20:json_end].decode("utf-8")), data[json_end + 8:]


def accessor_array(gltf: dict, buffer: bytes, index: int) -> np.ndarray:
    accessor = gltf["accessors"][index]
    view, kind = gltf["bufferViews"][accessor["bufferView"]], np.dtype(COMPONENTS[accessor["componentType"]])
    shape = (accessor["count"], WIDTHS[accessor["type"]])
    strides = (view.get("byteStride", shape[1] * kind.itemsize), kind.itemsize)
    return np.ndarray(shape, kind, buffer, view["byteOffset"] + accessor["byteOffset"], strides)


def turned(node: dict, vectors: np.ndarray) -> np.ndarray:
    *axis, w = node.get("rotation", [0, 0, 0, 1])
    return vectors + 2 * np.cross(axis, np.cross(axis, vectors) + w * vectors)


def read_glb(path: Path) -> tuple[dict, Triangles]:
    gltf, buffer = open_glb(path)

    def array(index: int) -> np.ndarray:
        return accessor_array(gltf, buffer, index)

    corners = []
    for node in gltf["nodes"]:
        for primitive in gltf["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
            position, normal, uv = (array(primitive["attributes"][key]) for key in ("POSITION", "NORMAL", "TEXCOORD_0"))
            texture = gltf["materials"][primitive["material"]]["pbrMetallicRoughness"]["baseColorTexture"]["index"]
            image = gltf["images"][gltf["textures"][texture]["source"]]
            start = gltf["bufferViews"][image["bufferView"]]["byteOffset"]
            size = png_size(buffer[start:start + 24])
            placed = turned(node, position * node.get("scale", [1, 1, 1])) + node.get("translation", [0, 0, 0])
            vertices = np.hstack([placed, turned(node, normal), uv * size])
            corners.append(vertices[array(primitive["indices"])[:, 0]])
    return gltf, triangles_of(corners)


def statements(path: Path) -> list[list[str]]:
    return [line.split() for line in path.read_text("utf-8").splitlines() if line.strip()]


def read_obj(path: Path) -> Triangles:
    lists: dict[str, list[list[float]]] = {"v": [], "vt": [], "vn": []}
    sizes, corners = {}, []
    for keyword, *words in statements(path):
        if keyword == "mtllib":
            for inner, word, *_ in statements(path.parent / words[0]):
                if inner == "newmtl":
                    material = word
                elif inner == "map_Kd":
                    sizes[material] = png_size((path.parent / word).read_bytes())
        elif keyword == "usemtl":
            width, height = sizes[words[0]]
        elif keyword in lists:
            lists[keyword].append([float(word) for word in words])
        elif keyword == "f":
            for word in words:
                position, (u, v), normal = (lists[kind][int(i) - 1] for kind, i in zip(lists, word.split("/")))
                corners.append(np.array([*position, *normal, u * width, (1 - v) * height]))
    return triangles_of(corners)
