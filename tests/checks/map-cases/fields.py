"""Checks the results of the outside .map cases that their own runner leaves out: keys, forward, pivot, uv_repeats.

Usage: fields.py LEVELC SHARED
"""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ASSUMED_IMAGE_SIZE = 64


def entity_faults(entities: list[dict[str, Any]], want: dict[str, Any]) -> Iterator[str]:
    for pair in want.get("keys", []):
        entity = entities[pair["entity"]]
        value = pair["value"] if "value" in pair else bytes.fromhex(pair["value_hex"]).decode("latin-1")
        if {"classname": entity["class"], **entity["keys"]}.get(pair["key"]) != value:
            yield f"the key {pair['key']}"
    for facing in want.get("forward", []):
        if math.dist(entities[facing["entity"]]["forward"], facing["direction"]) > 1e-5:
            yield f"the direction of entity {facing['entity']}"
    if "pivot" in want and entities[want["pivot"]["entity"]]["pivot"] != want["pivot"]["point"]:
        yield "the pivot"


def repeat_faults(lun: Any, want: dict[str, Any]) -> Iterator[str]:
    for texture, corners in want.get("uv_repeats", {}).items():
        faces = lun.faces["texture"] == lun.textures.index(texture)
        found = list(zip(lun.corners[faces].reshape(-1, 3), lun.texels[faces].reshape(-1, 2) / ASSUMED_IMAGE_SIZE))
        for *point, s, t in corners:
            if not any(math.dist(at, point) < 1e-3 and math.dist(st, (s, t)) < 1e-3 for at, st in found):
                yield f"the repeats of {texture} at {point}"


def main(levelc: str, shared: Path) -> int:
    sys.path.insert(0, str(shared / "tools"))
    import lunfile

    folder, faults = shared / "levels/map-cases", []
    with tempfile.TemporaryDirectory() as scratch:
        tables, lun = Path(scratch, "case.json"), Path(scratch, "case.lun")
        for name, want in json.loads((folder / "expected.json").read_text()).items():
            if want["exit"] != 0:
                continue
            command = [levelc, "--profile", "lv220c", folder / f"{name}.map", "-o", tables, "-o", lun]
            subprocess.run(command, check=True, capture_output=True)
            entities = json.loads(tables.read_text("utf-8"))["entities"]
            faults += [f"{name}: {fault}" for fault in entity_faults(entities, want)]
            faults += [f"{name}: {fault}" for fault in repeat_faults(lunfile.read(lun), want)]
    print("\n".join(faults) or "keys, directions, pivots and repeats are right")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
