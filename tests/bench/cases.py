"""What the benchmark runs, and the targets. A target is the most time allowed, as a multiple of the other side's."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from generate import generate, generate_props

ROOT = Path(__file__).resolve().parents[2]
LEVELS = ROOT.parent / "shared/levels"
QUAKE, UNREAL = LEVELS / "quake", LEVELS / "unreal"
E1M1, E3M4, START = QUAKE / "lq_e1m1.map", QUAKE / "lq_e3m4.map", QUAKE / "start.map"
HARD_MAPS = ROOT.parent / "shared/tools/hardmaps.py"
TEXTURES = ("--textures", str(QUAKE / "textures"))

# How each peer is called, in a scratch folder that holds a copy of the input.
PEER_ARGUMENTS = {
    "lv220c": ("-o", "peer.lun", "{input}"),
    "qbsp": ("-bsp2", "-noclip", "-subdivide", "0", "{input}", "peer.bsp"),
    "t3d2map": ("-o", "peer.map", "{input}"),
}


@dataclass(frozen=True)
class Case:
    name: str
    inputs: tuple[Path, ...]
    options: tuple[str, ...]
    gzip_input: Path  # the yardstick is `gzip -6` on this file
    gzip_target: float
    peer: str | None = None
    peer_target: float | None = None
    megabytes: int | None = None
    make: Callable[[], Path] | None = None  # writes the input into the current folder


@dataclass(frozen=True)
class Growth:
    """A generated level, timed beside one with a tenth of its brushes."""

    name: str
    make: Callable[[int], Path]  # writes a level of that many brushes into the current folder
    options: tuple[str, ...]
    small_brushes: int = 3258  # as many as lq_e1m1
    needs: tuple[Path, ...] = ()
    time_target: float = 13
    memory_target: float = 11


@dataclass(frozen=True)
class Twin:
    """A conversion by the example script, timed beside the same by the example plugin in C++."""

    name: str
    level: Path
    output: str
    time_target: float = 2


@dataclass(frozen=True)
class Compiled:
    """A .bsp, timed beside the .map that it was compiled from."""

    name: str
    level: Path
    source: Path
    output: str
    source_options: tuple[str, ...] = ()
    time_target: float = 1.5


@dataclass(frozen=True)
class Rays:
    """A level's shadow rays and bounce rays, cast by levelc's ray caster and by Embree."""

    name: str
    level: Path
    time_target: float = 1.5


def compiled(game: str, name: str, extension: str) -> Compiled:
    level = LEVELS / "bsp" / game / "maps" / f"{name}.bsp"
    if game in ("id1", "valve"):  # these have their images within them, and their sources elsewhere
        return Compiled(f"bsp-{name}-{extension}", level, QUAKE / f"{name}.map", f"out.{extension}", TEXTURES)
    return Compiled(f"bsp-{name}-{extension}", level, level.with_suffix(".map"), f"out.{extension}")


def rooms(extension: str, brushes: int) -> Path:
    return generate(brushes, Path(f"{brushes}{extension}"))


def yard(kind: str, brushes: int) -> Path:
    path = Path(f"{kind}{brushes}.map")
    path.write_bytes(subprocess.run([HARD_MAPS, kind, str(brushes)], check=True, capture_output=True).stdout)
    return path


YARDS = ("pillars", 12), ("pillars", 30), ("crates", 300), ("spheres", 10), ("rocks", 200), ("terrain", 1000)
GROWING_YARDS = ("pillars", 30), ("rocks", 200), ("terrain", 1000)
YARD_OUTPUTS = {"glb": ("-o", "out.glb"), "lunx": ("-o", "out.lunx", "--set", "lunx.main_memory=67108864")}
COMPILED = ("id1", "lq_e0m1"), ("id1", "lqdm2"), ("valve", "lqdm11"), ("baseq2", "lqdm13"), ("baseoa", "hydronex")
FULL_LIGHT = ("--set", "light.bounce=true", "--set", "light.dirt=true")
AS_LV220C = ("--profile", "lv220c")

CASES = (
    Case("lv220c-e1m1", (E1M1,), (*AS_LV220C, "-o", "out.lun"), E1M1, 0.3, "lv220c", 1 / 30, megabytes=40),
    Case("lv220c-start", (START,), (*AS_LV220C, "-o", "out.lun"), START, 0.58, "lv220c", 1 / 3),
    Case("glb-e1m1", (E1M1,), (*AS_LV220C, *TEXTURES, "-o", "out.glb"), E1M1, 2),
    Case("culled-e1m1", (E1M1,), (*TEXTURES, "-o", "out.lun"), E1M1, 1.3, "qbsp", 1 / 20, megabytes=60),
    Case("culled-e3m4", (E3M4,), (*TEXTURES, "-o", "out.lun"), E3M4, 1.3, "qbsp", 1 / 20, megabytes=60),
    Case("t3d-entry", (UNREAL / "Entry.t3d",), ("-o", "out.map"), E1M1, 0.34, "t3d2map", 1 / 100),
    Case("t3d-liandri", (UNREAL / "DM-Liandri.t3d",), ("-o", "out.map"), E1M1, 3, megabytes=200),
    Case("nxlv-all", tuple(sorted(LEVELS.glob("lemmings/*.nxlv"))), ("--to", "nxlv", "-o", "./"), E1M1, 1),
    Case("rom-e1m1", (E1M1,), (*TEXTURES, "-o", "out.nds"), E1M1, 15, megabytes=200),
    Case("draft-e1m1", (E1M1,), (*TEXTURES, "--profile", "draft", "-o", "out.nds"), E1M1, 4),
    Rays("rays-e1m1", E1M1),
    Case("lightmap-e1m1", (E1M1,), (*TEXTURES, *FULL_LIGHT, "-p", "engine", "-o", "out.glb"), E1M1, 60, megabytes=300),
    Case("props-1000", (), ("-o", "out.glb"), E1M1, 5, make=partial(generate_props, 1000, Path("props.map"))),
    *(Case(f"yard-{kind}-{count}", (), ("-o", "out.lunx"), E1M1, 25, make=partial(yard, kind, count))
      for kind, count in YARDS),
    *(compiled(game, name, extension) for game, name in COMPILED for extension in ("lun", "lunx")),
    Twin("script-e1m1", E1M1, "out.stl"),
    Growth("tenfold-map", partial(rooms, ".map"), ("-o", "out.glb")),
    Growth("tenfold-t3d", partial(rooms, ".t3d"), ("-o", "out.glb")),
    *(Growth(f"tenfold-{kind}-{output}", partial(yard, kind), options, count, needs=(HARD_MAPS,))
      for kind, count in GROWING_YARDS for output, options in YARD_OUTPUTS.items()),
)
