"""judge.py MAP LUNX REPORT: prints a row of the table in docs/ds.md, and fails if a figure misses its target."""

import json
import math
import struct
import sys
from pathlib import Path

KIB = 1024
FRAME_CYCLES = 263 * 2130
BITS = {"colors4": 2, "compressed": 3, "colors16": 4, "colors256": 8, "a3i5": 8, "direct": 16}


def main(source: Path, level: Path, report: Path) -> int:
    brushes = source.read_bytes().count(b"\n// brush ")
    data, measures = level.read_bytes(), json.loads(report.read_text())
    texels, palettes = (4 * struct.unpack_from("<I", data, 36 + 8 * section + 4)[0] for section in (1, 2))
    frames, reduced = measures["frame_budget"], measures["lunx"]["reduced_images"]
    print(f"| {source.stem} | {brushes:,} | {frames['worst']['polygons']:,} | {frames['worst']['vertices']:,} | "
          f"{frames['slowest']['cycles'] / FRAME_CYCLES:.0%} | {measures['lunx']['zones']} | {len(data) // KIB:,} | "
          f"{texels // KIB} | {reduced} |")

    fits = len(data) <= 3072 * KIB and texels <= 512 * KIB and palettes <= 96 * KIB
    # A step back towards its source doubles an image's bytes, and much may lie idle only if none has room for one.
    sizes = [math.prod(image["stored"]) * BITS[image["format"]] // 8 for image in measures["lunx"]["reduced"]]
    uses_the_room = texels + palettes >= 0.75 * (512 + 96) * KIB or all(texels + size > 512 * KIB for size in sizes)
    draws = frames["views"] >= 2000 and not frames["hot_spots"] and frames["slowest"]["cycles"] <= FRAME_CYCLES * 0.8
    return 0 if fits and uses_the_room and draws else 1


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
