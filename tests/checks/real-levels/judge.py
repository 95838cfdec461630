"""Usage: judge.py LEVELC SHARED SCRATCH"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

# Of ericw-tools 2.0, with -bsp2 -noclip -subdivide 0.
QBSP_TRIANGLES = {
    "start": 1812, "old-start": 2947, "lqdm13": 3442, "lqdm11": 3824, "lqdm2": 7271,
    "lq_e0m1": 6794, "lqdm1": 8164, "lq_e1m2": 22124, "lq_e1m1": 33162, "lq_e3m4": 36976,
}
MOST_OF_QBSP, MOST_CRACKS = 0.50, 0  # as docs/optimisation.md has them
YARDS = {"pillars": 12, "crates": 300, "spheres": 4, "rocks": 200, "terrain": 1000}
LEVELC, SHARED, SCRATCH = map(Path, sys.argv[1:])


def convert(level: Path, *options: str) -> Path:
    lun = SCRATCH / "level.lun"
    subprocess.run([LEVELC, "-q", level, "-o", lun, *options], check=True, capture_output=True)
    return lun


def triangles_of(level: Path, *options: str) -> int:
    return judge("stats", convert(level, *options))["triangles"]


def judge(*arguments: Any) -> dict[str, Any]:
    run = subprocess.run([sys.executable, SHARED / "tools/luncheck.py", *arguments], capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(f"luncheck.py {' '.join(map(str, arguments))}: {run.stdout}{run.stderr}")
    return json.loads(run.stdout)


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(fault)


def check_yard(kind: str, count: int) -> None:
    level = SCRATCH / "yard.map"
    made = subprocess.run([sys.executable, SHARED / "tools/hardmaps.py", kind, str(count)], capture_output=True)
    level.write_bytes(made.stdout)
    uncut, cut = (triangles_of(level, "--set", f"optimize.hidden={hidden}") for hidden in ("false", "true"))
    print(f"{count} {kind}: {cut} triangles, and {uncut} with the hidden faces")
    require(cut <= uncut, f"removing hidden faces adds triangles to {count} {kind}")
    judge("look", level, SCRATCH / "level.lun", "--strict", "--samples", "500")


def main() -> None:
    for kind, count in YARDS.items():
        check_yard(kind, count)
    textures = ("--textures", str(SHARED / "levels/quake/textures"))
    triangles = cracks = 0
    for name, of_qbsp in QBSP_TRIANGLES.items():
        level = SHARED / f"levels/quake/{name}.map"
        judge("whole", level, convert(level, "--profile", "lv220c"), "--samples", "1000")
        judge("look", level, convert(level), "--strict", "--samples", "1000", "--seed", "2")
        lun = convert(level, *textures)
        judge("look", level, lun, "--strict", "--samples", "2000", *textures)
        stats = judge("stats", lun)
        print(f"{name}: {stats['triangles']} triangles, {stats['triangles'] / of_qbsp:.2f} of qbsp's")
        require(stats["degenerate"] == 0, f"{name} has degenerate triangles")
        require(stats["triangles"] <= 0.80 * of_qbsp, f"{name} has over 0.80 of qbsp's triangles")
        triangles += stats["triangles"]
        cracks += stats["cracks"]
    share = triangles / sum(QBSP_TRIANGLES.values())
    print(f"in all: {triangles} triangles, {share:.3f} of qbsp's; {cracks} cracks")
    require(share <= MOST_OF_QBSP, f"over {MOST_OF_QBSP} of qbsp's triangles")
    require(cracks <= MOST_CRACKS, f"over {MOST_CRACKS} cracks")


main()
