"""judge.py LEVELC SHARED SCRATCH converts each real .bsp, prints a table, and holds the figures to limits."""

import json
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

MOST_TRIANGLES = 1.25  # times those of the .map
MOST_CORNER_ERROR, MOST_LIGHTMAP_ERROR = 16, 4  # out of 255, in the mean
LEAST_MATCHED = 0.99
# Its compiler lit the sky too, which is 82.5% of the lit area and takes no lightmap in a .glb.
LEAST_MATCHED_IN_GLB = {"lqdm13": 0.16}


class Figures(NamedTuple):
    name: str
    triangles: float | None
    corner_error: float
    lightmap_error: float
    is_right: bool


def output_of(*command: object) -> str:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\n{result.stdout}{result.stderr}")
    return result.stdout


def measure(levelc: str, shared: Path, scratch: Path, level: Path) -> Figures:
    def judge(tool: str, *arguments: object) -> Any:
        return json.loads(output_of(sys.executable, "-B", shared / "tools" / tool, *arguments))

    def triangles_of(source: Path) -> int:
        output_of(levelc, source, "-o", f"{stem}.lun")
        return int(judge("luncheck.py", "stats", f"{stem}.lun")["triangles"])

    stem, source = scratch / level.stem, shared / "levels/quake" / f"{level.stem}.map"
    share = None
    if level.parts[-3] in ("id1", "valve"):
        most = triangles_of(source)
        share = triangles_of(level) / most
        judge("luncheck.py", "look", "--samples", 1000, source, f"{stem}.lun")
    output_of(levelc, level, "--set", "lunx.gamma=1", "-o", f"{stem}.lunx")
    corners = judge("lightcheck.py", level, f"{stem}.lunx")
    output_of(levelc, level, "--set", "gltf.gamma=1", "-o", f"{stem}.glb")
    lightmaps = judge("lightcheck.py", level, f"{stem}.glb")
    is_right = corners["matched"] >= LEAST_MATCHED * corners["samples"]
    is_right &= lightmaps["matched"] >= LEAST_MATCHED_IN_GLB.get(level.stem, LEAST_MATCHED) * lightmaps["samples"]
    is_right &= (share or 0) <= MOST_TRIANGLES
    return Figures(level.stem, share, corners["error"], lightmaps["error"], is_right)


def main(levelc: str, shared: Path, scratch: Path) -> bool:
    with ThreadPoolExecutor(2) as pool:
        rows = list(pool.map(partial(measure, levelc, shared, scratch), sorted(shared.glob("levels/bsp/*/maps/*.bsp"))))
    print("| Level | Triangles, of the .map's | Error of the .lunx's light | Of the .glb's |")
    for row in rows:
        share = f"{row.triangles:.2f}" if row.triangles else ""
        print(f"| {row.name} | {share} | {row.corner_error:.1f} | {row.lightmap_error:.1f} |")
    corners = statistics.mean(row.corner_error for row in rows)
    lightmaps = statistics.mean(row.lightmap_error for row in rows)
    print(f"mean errors {corners:.1f} and {lightmaps:.1f}")
    return all(row.is_right for row in rows) and corners <= MOST_CORNER_ERROR and lightmaps <= MOST_LIGHTMAP_ERROR


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])) else 1)
