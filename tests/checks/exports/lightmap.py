"""Fails unless every drawn triangle of each GLB has a place of its own in the second UV set."""

import sys
from pathlib import Path

import models
import numpy as np

GRID = 256  # only triangles whose boxes share a square of this grid are compared
NOISE = 3e-7  # a few steps of a 32-bit float near 1; under a thousandth of a texel in a lightmap of 2048


def lightmap_triangles(path: Path) -> np.ndarray:
    gltf, buffer = models.open_glb(path)
    triangles = []
    for primitive in (each for mesh in gltf["meshes"] for each in mesh["primitives"]):
        is_sky = "panorama" in gltf["materials"][primitive["material"]].get("extras", {})
        if "NORMAL" in primitive["attributes"] and not is_sky:  # volumes have no normals
            uvs = models.accessor_array(gltf, buffer, primitive["attributes"]["TEXCOORD_1"])
            triangles.append(uvs[models.accessor_array(gltf, buffer, primitive["indices"])[:, 0]])
    return np.vstack(triangles).astype(float).reshape(-1, 3, 2)


def near_pairs(triangles: np.ndarray) -> np.ndarray:
    low, high = (triangles.min(1) * GRID).astype(int), (triangles.max(1) * GRID).astype(int)
    width, count = high[:, 0] - low[:, 0] + 1, (high - low + 1).prod(1)
    owner = np.repeat(np.arange(len(triangles)), count)
    nth = np.arange(count.sum()) - np.repeat(count.cumsum() - count, count)
    square = (low[owner, 1] + nth // width[owner]) * (GRID + 1) + low[owner, 0] + nth % width[owner]
    order = np.argsort(square, kind="stable")
    owner, square = owner[order], square[order]
    codes, gap = [np.zeros(0, int)], 1
    while (same := square[gap:] == square[:-gap]).any():
        codes.append(owner[:-gap][same] * len(triangles) + owner[gap:][same])
        gap += 1
    return np.stack(np.divmod(np.unique(np.concatenate(codes)), len(triangles)), 1)


def count_overlaps(triangles: np.ndarray) -> int:
    """Two triangles are apart if their shadows are, along the normal of one of their six edges."""
    pairs = near_pairs(triangles)
    for side in (0, 1):
        for corner in range(3):
            a, b = triangles[pairs[:, side]], triangles[pairs[:, 1 - side]]
            normal = (a[:, corner] - a[:, corner - 1])[:, ::-1] * [1, -1]
            on_a, on_b = np.einsum("tcx,tx->tc", a, normal), np.einsum("tcx,tx->tc", b, normal)
            depth = np.minimum(on_a.max(1) - on_b.min(1), on_b.max(1) - on_a.min(1))
            pairs = pairs[depth > NOISE * np.linalg.norm(normal, axis=1)]
    return len(pairs)


def main(paths: list[Path]) -> None:
    for path in paths:
        triangles = lightmap_triangles(path)
        areas = np.abs(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])) / 2
        overlaps = count_overlaps(triangles)
        print(f"{path.name}: {len(triangles)} triangles fill {areas.sum():.0%} of the lightmap; {overlaps} overlaps")
        assert overlaps == 0 and triangles.min() >= 0 and triangles.max() <= 1 and areas.sum() > 0.2
    largest = triangles[areas.argmax()]
    assert count_overlaps(np.stack([largest, largest * 0.9999])) == 1, "a planted overlap went unseen"


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
