"""Compares the textures of a .map with those of its T3D, and measures its brushes.

Placement and the winding number come from t3dcheck.py on PYTHONPATH, which shares no code with levelc.
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import t3dcheck as t3d
from numpy.typing import NDArray

Floats = NDArray[np.float64]
INVISIBLE, BACKDROP = 0x1, 0x80
MIRROR = np.array([1.0, -1.0, 1.0])
SAMPLES, STEP, NEEDED = 8000, 0.3, 99.9


@dataclass
class Skin:
    """texel = axes @ point + offset"""

    name: str
    axes: Floats
    offset: Floats


@dataclass
class Operand:
    adds: bool
    is_semisolid: bool
    triangles: Floats
    skins: list[Skin]  # by triangle


@dataclass
class MapBrush:
    planes: Floats
    skins: list[Skin]
    points: Floats


def polygon_texts(path: Path) -> list[str]:
    return re.findall(r"begin polygon(.*?)end polygon", path.read_text("latin-1").lower(), re.S)


def read_skin(text: str, props: dict[str, str]) -> tuple[Skin, int]:
    def vector(key: str) -> Floats:
        found = re.search(rf"^\s*{key}\s+(.*)", text, re.M)
        return np.array(t3d.numbers(found[1]) if found else [0.0] * 3)

    header, pan = text.split("\n")[0], re.search(r"^\s*pan\s+(.*)", text, re.M)
    flags = int(t3d.member(header, "flags")) | int(props.get("polyflags", "0"))
    name = re.search(r"texture=(\S+)", header)
    matrix = t3d.linear_part(props)
    location, pivot, post_pivot = (t3d.triple(props.get(key, "")) for key in ("location", "prepivot", "postpivot"))
    base = location + post_pivot + matrix @ (vector("origin") - pivot)
    axes = np.array([vector("textureu"), vector("texturev")]) @ np.linalg.inv(matrix)
    offset = np.array([t3d.member(pan[1] if pan else "", key) for key in "uv"]) - axes @ base
    tool = "skip" if flags & INVISIBLE else "sky" if flags & BACKDROP else None
    return Skin(tool or (name[1] if name else "__tb_empty"), axes, offset), flags


def read_operands(path: Path) -> list[Operand]:
    """The visible solids and the subtractions, in the editor's order."""
    texts = iter(polygon_texts(path))
    operands: list[Operand] = []
    for actor in t3d.read_actors(path):
        skins = [read_skin(next(texts), actor.props) for _ in actor.polygons]
        brushes = t3d.csg_brushes([actor])
        if not brushes or (brushes[0].adds and all(flags & INVISIBLE for _, flags in skins)):
            continue
        by_triangle = [skin for (skin, _), polygon in zip(skins, t3d.world_polygons(actor))
                       for _ in t3d.triangulate([polygon])]
        is_semisolid = brushes[0].adds and bool(int(actor.props.get("polyflags", "0")) & t3d.SEMISOLID)
        operands.append(Operand(brushes[0].adds, is_semisolid, brushes[0].triangles, by_triangle))
    return sorted(operands, key=lambda operand: operand.is_semisolid)


def visible_samples(operands: list[Operand], inlays: bool) -> tuple[Floats, Floats, list[Skin]]:
    """Points, normals and skins where the polygon's own brush was the last to part rock from air.

    With `inlays`, a solid that is added flush with a wall takes it over; a semisolid never does.
    """
    rng = np.random.default_rng(1)
    triangles = np.vstack([operand.triangles for operand in operands])
    owners = np.array([i for i, operand in enumerate(operands) for _ in operand.skins])
    skins = [skin for operand in operands for skin in operand.skins]
    normals = t3d.area_vectors(triangles)
    areas = np.linalg.norm(normals, axis=1)
    pick = rng.choice(len(areas), SAMPLES, p=np.sqrt(areas) / np.sqrt(areas).sum())
    points = np.einsum("nk,nkd->nd", rng.dirichlet(np.ones(3), SAMPLES), triangles[pick])
    facing = normals[pick] / areas[pick, None] * np.where([operands[i].adds for i in owners[pick]], 1, -1)[:, None]

    probes = np.vstack([points + STEP * facing, points - STEP * facing])
    solid, maker = np.ones(2 * SAMPLES, bool), np.full(SAMPLES, -1)
    for i, operand in enumerate(operands):
        near = t3d.in_bounds(operand, probes)
        inside = np.zeros(2 * SAMPLES, bool)
        inside[near] = np.abs(t3d.winding(operand.triangles, probes[near])) > 0.5
        solid[inside] = operand.adds
        takes_over = inside[SAMPLES:] & (inlays and not operand.is_semisolid)
        maker = np.where(~solid[:SAMPLES] & solid[SAMPLES:], np.where((maker < 0) | takes_over, i, maker), -1)
    seen = maker == owners[pick]
    return points[seen], facing[seen], [skins[i] for i in pick[seen]]


def read_map(path: Path) -> list[tuple[str, MapBrush]]:
    """Each brush with its entity's class, mirrored back into Unreal's space."""
    result = []
    for entity in path.read_text("latin-1").split("// entity")[1:]:
        kind = re.findall(r'"classname" "(.*?)"', entity)[0]
        for text in entity.split("// brush")[1:]:
            faces = [line.split() for line in text.splitlines() if line.startswith("(")]
            points = np.array([[words[i:i + 3] for i in (1, 6, 11)] for words in faces], float) * MIRROR
            normals = t3d.area_vectors(points)
            normals /= np.linalg.norm(normals, axis=1)[:, None]
            skins = []
            for words in faces:
                axes = np.array([words[17:21], words[23:27]], float)
                scales = np.array(words[29:31], float)
                skins.append(Skin(words[15].lower(), axes[:, :3] * MIRROR / scales[:, None], axes[:, 3]))
            result.append((kind, MapBrush(np.c_[normals, (normals * points[:, 0]).sum(1)], skins, points)))
    return result


def agrees(wanted: Skin, got: Skin, point: Floats) -> bool:
    error = (wanted.axes - got.axes) @ point + wanted.offset - got.offset
    return wanted.name == got.name and (wanted.name in ("sky", "skip") or np.abs(error).max() <= 0.5)


def texel_agreement(operands: list[Operand], brushes: list[MapBrush], inlays: bool) -> tuple[float, list[str]]:
    """The share of visible points that look right on the outermost face there; of coplanar ones, the last."""
    points, facing, wanted = visible_samples(operands, inlays)
    found: list[list[tuple[float, Skin]]] = [[] for _ in points]
    for brush in brushes:
        heights = points @ brush.planes[:, :3].T - brush.planes[:, 3]
        for i in np.flatnonzero(np.abs(heights.max(axis=1)) < STEP):
            faces = np.flatnonzero(brush.planes[:, :3] @ facing[i] > 0.99)
            face = faces[heights[i, faces].argmax()] if len(faces) else None
            if face is not None and heights[i, face] > -STEP and heights[i].max() <= max(heights[i, face], 0):
                found[i].append((heights[i, face], brush.skins[face]))
    shown = [[skin for height, skin in faces if height < min(h for h, _ in faces) + 0.01][-1:] for faces in found]
    faults = [f"{point.round(2).tolist()}: {skin.name} is {[other.name for other in got]}"
              for point, skin, got in zip(points, wanted, shown)
              if not got or not agrees(skin, got[0], point)]
    return 100 * (1 - len(faults) / len(points)), faults


def thickness(brush: MapBrush) -> float:
    """The least distance from a face to the corner farthest behind it."""
    count = len(brush.planes)
    triples = brush.planes[[(i, j, k) for i in range(count) for j in range(i) for k in range(j)]]
    triples = triples[np.abs(np.linalg.det(triples[:, :, :3])) > 1e-9]
    corners = np.linalg.solve(triples[:, :, :3], triples[:, :, 3:])[:, :, 0]
    heights = corners @ brush.planes[:, :3].T - brush.planes[:, 3]
    return float(-heights[heights.max(axis=1) < 1e-4].min(axis=0).max())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("t3d", type=Path)
    parser.add_argument("map", type=Path)
    parser.add_argument("--inlays", action="store_true", help="the map was made with unreal.inlays")
    args = parser.parse_args()
    brushes = read_map(args.map)
    solids = [brush for kind, brush in brushes if kind in t3d.STATIC_CLASSES and brush.skins[0].name != "clip"]
    share, faults = texel_agreement(read_operands(args.t3d), solids, args.inlays)
    slivers = sum(thickness(brush) < 0.5 for _, brush in brushes)
    whole = sum(bool((brush.points == brush.points.round()).all()) for _, brush in brushes)
    print(f"{args.map.name}: {len(brushes)} brushes, {whole} on whole points, {slivers} under half a unit thick; "
          f"{share:.3f}% of texels right")
    if share < NEEDED:
        print("\n".join(faults[:20]))
    return 0 if share >= NEEDED else 1


if __name__ == "__main__":
    sys.exit(main())
