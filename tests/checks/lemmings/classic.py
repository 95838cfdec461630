"""What both checks need: running levelc, and reading a .lvl without its help."""
import struct
import subprocess
import sys
from pathlib import Path

Piece = tuple[int, int, int, bool]  # id, x, y, upside down


def run(*arguments: object, status: int = 0) -> str:
    """Runs levelc, and returns its messages."""
    done = subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, text=True, errors="replace")
    assert done.returncode == status, (arguments, done.stderr)
    return done.stderr


def terrain_of(path: Path) -> list[Piece]:
    words = struct.unpack(">400I", path.read_bytes()[0x120:0x760])
    return [(word & 63, (word >> 16 & 0xFFF) - 16, ((word >> 7 & 511) ^ 256) - 256 - 4, bool(word >> 30 & 1))
            for word in words if word != 0xFFFFFFFF]
