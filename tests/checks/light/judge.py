"""judge.py FOLDER prints a table of each NAME.light, from lightcheck.py, and NAME.report, and holds them to limits."""

import json
import statistics
import sys
from pathlib import Path

MOST_MEAN_ERROR, MOST_ERROR = 14, 20  # out of 255
MOST_BLACK_BUT_LIT = 0.005
LEAST_MATCHED, LEAST_WITHIN_BUDGET = 0.99, 0.99


def main(folder: Path) -> bool:
    errors, right = [], True
    print("| Level | Error | Black but lit | Views within the budget |")
    for path in sorted(folder.glob("*.light")):
        light = json.loads(path.read_text())
        within = json.loads(path.with_suffix(".report").read_text())["frame_budget"]["within"]
        print(f"| {path.stem} | {light['error']:.1f} | {light['black_but_lit']:.2%} | {within:.2%} |")
        errors.append(light["error"])
        right &= light["error"] <= MOST_ERROR and light["black_but_lit"] < MOST_BLACK_BUT_LIT
        right &= light["matched"] >= LEAST_MATCHED * light["samples"] and within >= LEAST_WITHIN_BUDGET
    print(f"mean error {statistics.mean(errors):.1f}")
    return right and statistics.mean(errors) <= MOST_MEAN_ERROR


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1])) else 1)
