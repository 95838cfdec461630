"""Plays a .glb's animations, and checks that each mover of its T3D passes through all of its key frames.

Placement comes from t3dcheck.py on PYTHONPATH, which shares no code with levelc.
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import t3dcheck as t3d
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ROTATOR = ("pitch", "yaw", "roll")
TOLERANCE = 0.5  # welding moves a plane by up to 0.15, and a sharp corner by more


class Model:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json: dict[str, Any] = json.loads(data[20:20 + length])
        self.buffer = data[28 + length:]

    def floats(self, index: int) -> Floats:
        accessor = self.json["accessors"][index]
        view, width = self.json["bufferViews"][accessor["bufferView"]], int(accessor["type"][-1])
        start = view["byteOffset"] + accessor.get("byteOffset", 0)
        strides = (view.get("byteStride", 4 * width), 4)
        return np.ndarray((accessor["count"], width), "<f4", self.buffer, start, strides).astype(float)

    def poses(self, name: str) -> Iterator[Floats]:
        """The corners of an actor's mesh at each time of its animation, in Unreal's space."""
        index, node = next((i, node) for i, node in enumerate(self.json["nodes"])
                           if node.get("extras", {}).get("Name", "").lower() == name)
        primitives = self.json["meshes"][node["mesh"]]["primitives"]
        corners = np.vstack([self.floats(primitive["attributes"]["POSITION"]) for primitive in primitives])
        channels = {channel["target"]["path"]: self.floats(animation["samplers"][channel["sampler"]]["output"])
                    for animation in self.json.get("animations", [])
                    for channel in animation["channels"] if channel["target"]["node"] == index}
        count = max(map(len, channels.values()), default=1)
        for place, turn in zip(channels.get("translation", [node.get("translation", [0, 0, 0])] * count),
                               channels.get("rotation", [np.array([0, 0, 0, 1])] * count)):
            turned = corners + 2 * np.cross(turn[:3], np.cross(turn[:3], corners) + turn[3] * corners)
            yield (turned + place)[:, [0, 2, 1]]


def key_frames(actor: t3d.Actor) -> Iterator[Floats]:
    """The brush's corners in each key frame."""
    def moved(key: str, by: str, names: tuple[str, ...], frame: int) -> str:
        saved, wanted = (t3d.triple(actor.props.get(f"{by}({i})", ""), names)
                         for i in (actor.props.get("keynum", 0), frame))
        return ",".join(map(str, t3d.triple(actor.props.get(key, ""), names) + wanted - saved))

    for frame in range(int(actor.props.get("numkeys", 2))):
        pose = {"location": moved("location", "keypos", ("x", "y", "z"), frame),
                "rotation": moved("rotation", "keyrot", ROTATOR, frame)}
        yield np.vstack(t3d.world_polygons(t3d.Actor(actor.kind, actor.props | pose, actor.polygons)))


def coincide(wanted: Floats, got: Floats) -> bool:
    """Merging drops corners inside a face, so the shapes are compared by how far they reach in many directions."""
    ways = np.random.default_rng(1).normal(size=(3, 100))
    ways /= np.linalg.norm(ways, axis=0)
    return bool(np.abs((wanted @ ways).max(axis=0) - (got @ ways).max(axis=0)).max() < TOLERANCE)


def main(level: Path, model: Model) -> int:
    lines = level.read_text("latin-1").lower().splitlines()
    names = [line.split("name=")[1].split()[0] for line in lines if line.strip().startswith("begin actor")]
    frames = [(name, i, any(coincide(corners, pose) for pose in model.poses(name)))
              for name, actor in zip(names, t3d.read_actors(level)) if actor.kind != "brush" and actor.polygons
              for i, corners in enumerate(key_frames(actor))]
    missed = [f"{name} {i}" for name, i, reached in frames if not reached]
    print(f"{level.name}: {len(frames) - len(missed)} of {len(frames)} key frames reached", *missed, sep="; ")
    return int(bool(missed) or not frames)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Model(Path(sys.argv[2]))))
