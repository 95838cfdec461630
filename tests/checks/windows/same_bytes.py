"""same_bytes.py WINDOWS_BIN LINUX_BIN SCRATCH SHARED converts every real level on both systems, and compares.

The two maths libraries may round a sine differently. A file that differs must pass the outside checker instead.
"""

import subprocess
import sys
from pathlib import Path

WINDOWS, LINUX, SCRATCH, SHARED = map(Path, sys.argv[1:])
LEVELS, TOOLS = SHARED / "levels", SHARED / "tools"
TEXTURES = ["--textures", str(LEVELS / "quake/textures")]


def convert(program, folder, levels, options):
    folder.mkdir(parents=True)
    run = subprocess.run([*program, "-q", *levels, *options, "-o", f"{folder}/"], capture_output=True)
    return run.returncode, {path.name: path.read_bytes() for path in folder.iterdir()}


def checker_for(level, output):
    if level.suffix == ".map" and output.suffix == ".lun":
        return [TOOLS / "luncheck.py", "look", "--strict", "--samples", "1000", *TEXTURES, level, output]
    if level.suffix == ".t3d" and output.suffix == ".map":
        return [TOOLS / "t3dcheck.py", level, output]
    sys.exit(f"{output.name} differs from Linux's, and no checker can judge it")


def compare(pattern, to, *options):
    levels = sorted(LEVELS.glob(pattern))
    folder = SCRATCH / "compared" / f"{pattern.replace('*', 'all')}-{to}"
    options = ["--to", to, *options]
    status, linux = convert([LINUX / "levelc"], folder / "linux", levels, options)
    other_status, windows = convert(["wine", WINDOWS / "levelc.exe"], folder / "windows", levels, options)
    assert linux and (status, linux.keys()) == (other_status, windows.keys()), pattern
    differing = [name for name in sorted(linux) if linux[name] != windows[name]]
    print(f"{pattern} to {to}: {len(linux) - len(differing)} of {len(linux)} the same", *differing, flush=True)
    for name in differing:
        level = next(level for level in levels if level.stem == Path(name).stem)
        subprocess.run([sys.executable, "-B", *checker_for(level, folder / "windows" / name)], check=True)


compare("quake/*.map", "lun", *TEXTURES)
compare("quake/*.map", "valve220")
compare("map-cases/*.map", "lun")
compare("unreal/*.t3d", "valve220")
compare("unreal/*.unr", "valve220")
compare("lemmings/*.nxlv", "nxlv")
