"""What the benchmark runs, and the targets. A target is the most time allowed, as a multiple of the other side's."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LEVELS = ROOT.parent / "shared/levels"
QUAKE, UNREAL = LEVELS / "quake", LEVELS / "unreal"
E1M1, E3M4, START = QUAKE / "lq_e1m1.map", QUAKE / "lq_e3m4.map", QUAKE / "start.map"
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


@dataclass(frozen=True)
class Growth:
    """A generated level, timed beside one with a tenth of its brushes."""

    name: str
    extension: str
    options: tuple[str, ...]
    small_brushes: int = 3258  # as many as lq_e1m1
    time_target: float = 13
    memory_target: float = 11


AS_LV220C = ("--profile", "lv220c")

CASES = (
    Case("lv220c-e1m1", (E1M1,), (*AS_LV220C, "-o", "out.lun"), E1M1, 0.27, "lv220c", 1 / 30, megabytes=40),
    Case("lv220c-start", (START,), (*AS_LV220C, "-o", "out.lun"), START, 0.58, "lv220c", 1 / 3),
    Case("glb-e1m1", (E1M1,), (*AS_LV220C, *TEXTURES, "-o", "out.glb"), E1M1, 2),
    Case("culled-e1m1", (E1M1,), (*TEXTURES, "-o", "out.lun"), E1M1, 2.4, "qbsp", 1 / 10, megabytes=100),
    Case("culled-e3m4", (E3M4,), (*TEXTURES, "-o", "out.lun"), E3M4, 2.4, "qbsp", 1 / 10, megabytes=100),
    Case("t3d-entry", (UNREAL / "Entry.t3d",), ("-o", "out.map"), E1M1, 0.34, "t3d2map", 1 / 100),
    Case("t3d-liandri", (UNREAL / "DM-Liandri.t3d",), ("-o", "out.map"), E1M1, 12, megabytes=200),
    Case("nxlv-all", tuple(sorted(LEVELS.glob("lemmings/*.nxlv"))), ("--to", "nxlv", "-o", "./"), E1M1, 1),
    Case("lunx-e1m1", (E1M1,), (*TEXTURES, "-o", "out.lunx"), E1M1, 60),
    Growth("tenfold-map", ".map", ("-o", "out.glb")),
    Growth("tenfold-t3d", ".t3d", ("-o", "out.glb")),
)
