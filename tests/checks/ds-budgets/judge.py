"""judge.py MAP LUNX REPORT: prints a row of the table in docs/ds.md, and fails if a figure misses its target."""

import json
import struct
import sys
from pathlib import Path

KIB = 1024


def main(source: Path, level: Path, report: Path) -> int:
    brushes = source.read_bytes().count(b"\n// brush ")
    data, measures = level.read_bytes(), json.loads(report.read_text())
    texels, palettes = (4 * struct.unpack_from("<I", data, 36 + 8 * section + 4)[0] for section in (1, 2))
    frames, reduced = measures["frame_budget"], measures["lunx"]["reduced_images"]
    print(f"| {source.stem} | {brushes:,} | {frames['within']:.2%} | {frames['worst']['polygons']:,} | "
          f"{frames['worst']['vertices']:,} | {len(data) // KIB:,} | {texels // KIB} | {reduced} |")

    fits = len(data) <= 3072 * KIB and texels <= 512 * KIB and palettes <= 96 * KIB
    uses_the_room = reduced == 0 or texels + palettes >= 0.75 * (512 + 96) * KIB
    draws = frames["views"] >= 2000 and frames["within"] >= (0.99 if brushes < 1000 else 0.95)
    return 0 if fits and uses_the_room and draws else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
