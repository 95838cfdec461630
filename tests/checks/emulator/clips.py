"""clips.py LEVELC FOLDER PICTURES: an animated model in pond.py's yard must look as still models of its poses do."""

import base64
import json
import struct
import sys
from pathlib import Path

import numpy as np
from outdoors import Yard, changed
from screen import running, save_side_by_side, screenshot

MODEL = np.s_[30:160, 48:208]
POSES = [{"translation": [-20, 0, 0], "rotation": [0, 0, 0, 1], "scale": [12, 30, 12]},
         {"translation": [20, 16, 0], "rotation": [0, 0.2588, 0, 0.9659], "scale": [24, 14, 8]}]


def gem(pose: int) -> str:
    """A glTF of an octahedron in one pose, whose clip "shift" goes from the first to the second in a second."""
    corners = [corner for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)
               for corner in [(x, 0, 0), (0, y, 0), (0, 0, z)][::x * y * z]]
    arrays = [corners, [(x / 2 + 0.5, y / 2 + 0.5) for x, y, _ in corners], [(0,), (1,)],
              *([each[path] for each in POSES] for path in POSES[0])]
    data, accessors = b"", []
    for array in arrays:
        accessors.append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126, "count": len(array),
                          "type": ["SCALAR", "VEC2", "VEC3", "VEC4"][len(array[0]) - 1]})
        data += b"".join(struct.pack(f"<{len(element)}f", *element) for element in array)
    return json.dumps({
        "asset": {"version": "2.0"}, "accessors": accessors, "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data),
                     "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
        "images": [{"uri": "textures/env/dusk_rt.png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "nodes": [{"mesh": 0, **POSES[pose]}],
        "animations": [{"name": "shift", "samplers": [{"input": 2, "output": 3 + i} for i in range(3)],
                        "channels": [{"sampler": i, "target": {"node": 0, "path": path}}
                                     for i, path in enumerate(POSES[0])]}]})


def outline(picture: np.ndarray) -> np.ndarray:
    """The gem alone has red and blue without green."""
    red, green, blue = picture[MODEL].transpose(2, 0, 1)
    return (green < 8) & (red > 24) & (blue > 16)


def overlap(a: np.ndarray, b: np.ndarray) -> float:
    return float((outline(a) & outline(b)).sum() / (outline(a) | outline(b)).sum())


def main(yard: Yard) -> None:
    level = (yard.folder / "boxed.map").read_text() + '{\n"classname" "gem"\n"origin" "-180 0 46"\n"angle" "180"\n}\n'
    (yard.folder / "gem.map").write_text(level)
    for pose in range(len(POSES)):
        (yard.folder / f"gem{pose}.gltf").write_text(gem(pose))

    def rom(rule: str) -> Path:
        return yard.rom("gem", "nds.camera=-300 0 46 0", "lunx.sky=false", f"models.moving={{gem: {{{rule}}}}}")

    first, last = (screenshot(rom(f"file: gem{pose}.gltf")) for pose in range(len(POSES)))
    ending = screenshot(rom("file: gem0.gltf, clips: {end: [10, 10]}"))
    with running(rom("file: gem0.gltf, clips: shift")) as console:
        start = console.still_picture()
        between = console.hold("b", lambda now: max(overlap(now, first), overlap(now, last)) < 0.5)
    save_side_by_side([first, start, between, ending, last], yard.pictures / "clips.png")
    yard.expect("the two poses overlap by", overlap(first, last), 0, 0.1)
    yard.expect("the clip starts in the first", overlap(start, first), 0.93, 1)
    yard.expect("and ends in the last", overlap(ending, last), 0.93, 1)
    yard.expect("time changes the picture", changed(start, between, MODEL), 0.02, 1)
    both = outline(ending) & outline(last)
    yard.expect("its texture and light differ by", np.abs(ending - last)[MODEL][both].mean(), 0, 8)


if __name__ == "__main__":
    checked = Yard(*map(Path, sys.argv[1:]))
    main(checked)
    sys.exit(checked.failed)
