"""judge_quake3.py FOLDER prints a table of each NAME.light, from lightcheck.py, and holds them to limits."""

import json
import statistics
import sys
from pathlib import Path

MOST_MEAN_ERROR = 30  # out of 255
LEAST_CORRELATION, MOST_BLACK_BUT_LIT = 0.7, 0.03


def main(folder: Path) -> bool:
    levels = {path.stem: json.loads(path.read_text()) for path in sorted(folder.glob("*.light"))}
    print("| Level | Error | Correlation | Black but lit |")
    for name, light in levels.items():
        print(f"| {name} | {light['error']:.1f} | {light['correlation']:.2f} | {light['black_but_lit']:.2%} |")
    return statistics.mean(light["error"] for light in levels.values()) <= MOST_MEAN_ERROR and all(
        light["correlation"] >= LEAST_CORRELATION and light["black_but_lit"] < MOST_BLACK_BUT_LIT
        for light in levels.values())


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
