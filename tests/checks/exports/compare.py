"""Compares the exports in a folder with its level.lun. An assertion fails where they differ."""

import json
import sys
from pathlib import Path

import lunfile
import models
import numpy as np

FIXED_ONE = 65536
CONTENTS = ["solid", "liquid", "clip", "trigger"]


def text_of(raw: bytes) -> str:
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("latin-1")


def y_up(points: np.ndarray, up: str) -> np.ndarray:
    return points if up == "y" else points[..., [0, 2, 1]] * [1, 1, -1]


def check_faces(lun: lunfile.Lun, up: str, model: models.Triangles) -> None:
    assert len(model.positions) == len(lun.faces)
    unmatched = np.ones(len(lun.faces), bool)
    first_x = model.positions[:, 0, 0].copy()
    for positions, texels in zip(y_up(lun.corners, up), lun.texels):
        near = np.flatnonzero(unmatched & (np.abs(first_x - positions[0, 0]) < 0.004))
        same = np.abs(model.positions[near] - positions).max((1, 2)) < 0.004
        same &= np.abs(model.texels[near] - texels).max((1, 2)) < 1 / 32 + 0.002  # a .lun has sixteenths
        assert same.any(), f"no triangle at {positions.tolist()} with the texels {texels.tolist()}"
        unmatched[near[same.argmax()]] = False
    fronts = np.cross(model.positions[:, 1] - model.positions[:, 0], model.positions[:, 2] - model.positions[:, 0])
    sizeable = np.linalg.norm(fronts, axis=1) > 0.1
    assert (np.einsum("tx,tcx->tc", fronts, model.normals)[sizeable] > 0).all(), "a normal points backwards"


def check_json(lun: lunfile.Lun, level: dict) -> None:
    assert [each["name"] for each in level["textures"]] == [text_of(name.encode("latin-1")) for name in lun.textures]
    for entity, record in zip(level["entities"], lun.entities, strict=True):
        assert (entity["type"], entity["params"]) == (record["type"], record["params"].tolist())
        assert np.allclose(entity["position"], record["origin"] / FIXED_ONE, 0, 1e-4)
        corners = lun.corners[entity["first_face"]:][:entity["face_count"]]
        if len(corners):
            assert (corners > np.array(entity["bounds"]["min"]) - 0.01).all()
            assert (corners < np.array(entity["bounds"]["max"]) + 0.01).all()
    assert sum(entity["face_count"] for entity in level["entities"]) == len(lun.faces)
    owners = [i for i, entity in enumerate(level["entities"]) for _ in range(entity["brush_count"])]
    assert [brush["owner"] for brush in level["brushes"]] == owners
    for brush in level["brushes"]:
        check_planes(np.array(brush["planes"]), brush, 0.001)


def check_planes(planes: np.ndarray, brush: dict, slack: float) -> None:
    """Each plane touches the brush, and leaves no corner outside."""
    heights = np.array(brush["corners"]) @ planes[:, :3].T - planes[:, 3]
    assert np.abs(heights.max(0)).max() < slack, brush


def check_nodes(gltf: dict, level: dict) -> None:
    nodes = iter(gltf["nodes"])
    for entity in level["entities"]:
        node = next(each for each in nodes if {**each["extras"], "origin": ""} == {**entity["keys"], "origin": ""})
        if "origin" in entity["keys"] and level["scale"] != 1:  # the JSON's is transformed, and the glTF's is the map's
            ours, theirs = (np.array(keys["origin"].split(), float) for keys in (node["extras"], entity["keys"]))
            assert np.allclose(y_up(ours, "z") * level["scale"], y_up(theirs, level["up"]))
        if entity["pivot"] is not None or entity["bounds"] is None:
            place = np.array(entity["pivot"] or entity["position"])
            assert np.allclose(node.get("translation", [0, 0, 0]), y_up(place, level["up"]))
        is_spot = "extensions" in node and "mangle" in entity["keys"] and "target" not in entity["keys"]
        if entity["bounds"] is None and (is_spot or not entity["class"].startswith("light")):
            turned = models.turned(node, np.array([0, 0, -1] if is_spot else [1, 0, 0]))
            assert np.allclose(turned, y_up(np.array(entity["forward"]), level["up"]), 0, 1e-6), entity


def check_header(printed: str, level: dict) -> None:
    def rows(kind: str) -> list[list]:
        lines = [line.split()[1:] for line in printed.splitlines() if line.startswith(kind)]
        return [[text_of(bytes.fromhex(word[1:])) if word[0] == "x" else int(word) for word in line] for line in lines]

    assert rows("texture") == [[each["name"]] for each in level["textures"]]
    for row, keys, entity in zip(rows("entity"), rows("keys"), level["entities"], strict=True):
        target = -1 if entity["target"] is None else entity["target"]
        position = np.array(entity["position"]) * FIXED_ONE
        assert np.allclose(row, [entity["type"], target, *position, entity["first_face"], entity["face_count"]], 0, 0.5)
        assert dict(zip(keys[::2], keys[1::2])) == entity["keys"]
    for (owner, contents, *planes), brush in zip(rows("brush"), level["brushes"], strict=True):
        assert (owner, CONTENTS[contents]) == (brush["owner"], brush["contents"])
        check_planes(np.reshape(planes, (-1, 4)) / FIXED_ONE, brush, 0.02)


def main(folder: Path) -> None:
    lun = lunfile.read(folder / "level.lun")
    level = json.loads((folder / "level.json").read_text("utf-8"))
    gltf, triangles = models.read_glb(folder / "level.glb")
    check_faces(lun, level["up"], triangles)
    check_faces(lun, level["up"], models.read_obj(folder / "level.obj"))
    check_json(lun, level)
    check_nodes(gltf, level)
    check_header((folder / "tables.txt").read_text(), level)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
