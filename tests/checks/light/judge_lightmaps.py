"""judge_lightmaps.py FOLDER holds each NAME.lightmap, from lightcheck.py on a .glb, to limits."""

import json
import statistics
import sys
from pathlib import Path

MOST_MEAN_ERROR, MOST_ERROR = 8, 11  # out of 255
LEAST_MATCHED = 0.99


def main(folder: Path) -> bool:
    levels = {path.stem: json.loads(path.read_text()) for path in sorted(folder.glob("*.lightmap"))}
    errors = [light["error"] for light in levels.values()]
    print("lightmaps:", ", ".join(f"{name} {error:.1f}" for name, error in zip(levels, errors)))
    are_matched = all(light["matched"] >= LEAST_MATCHED * light["samples"] for light in levels.values())
    return are_matched and max(errors) <= MOST_ERROR and statistics.mean(errors) <= MOST_MEAN_ERROR


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
