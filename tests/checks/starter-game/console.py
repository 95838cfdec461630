"""Plays a ROM in DeSmuME from a script of keys, which script.h reads in place of the key register.

Every run thus takes the same course, frame by frame, however busy the machine is.
"""

import os
import re
import struct
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

KEYS = {"": 0, "a": 1, "b": 2, "start": 8, "right": 16, "left": 32, "up": 64, "down": 128, "r": 256, "l": 512}
Script = list[tuple[str, int]]  # a key, or "" for none, and for how many frames


def with_script(rom: bytes, script: Script) -> bytes:
    steps = b"".join(struct.pack("<2I", KEYS[key], frames) for key, frames in script)
    start = rom.index(b"KEYS GO HERE")
    return rom[:start] + steps + rom[start + len(steps):]


def both_screens(framebuffer: Path) -> np.ndarray:
    """The X server keeps them as an XWD file."""
    data = framebuffer.read_bytes()
    header = struct.unpack_from(">25I", data)
    pixels = np.frombuffer(data, np.uint8, 384 * 256 * 4, header[0] + 12 * header[19])
    return pixels.reshape(384, 256, 4)[..., 2::-1].astype(int)


def lower_text(screens: np.ndarray, font: dict[int, str]) -> list[str]:
    """Its rows that are not blank."""
    dots = screens[192:, :, 0].reshape(24, 8, 32, 8)[:, :7, :, 1:6] > 128
    glyphs = np.einsum("ryck,y,k->rc", dots.astype(np.int64), 256 ** np.arange(6, -1, -1), 2 ** np.arange(4, -1, -1))
    rows = ("".join(font.get(int(glyph), "?") for glyph in row).strip() for row in glyphs)
    return [row for row in rows if row]


def play_and_pause(project: Path, script: Script, until: str = "PAUSED",
                   patience: float = 300) -> tuple[np.ndarray, list[str]]:
    """The upper screen and the lower one's text, once a row of that is `until`. Start is pressed after the script."""
    glyphs = re.findall(r"0x([0-9A-F]{14})\b", (project / "src/lunx/lunx_ds.h").read_text())
    font = {int(glyph, 16): chr(32 + i) for i, glyph in enumerate(glyphs)}
    rom = (project / "build/game.nds").read_bytes()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        home = Path(folder)
        (home / "game.nds").write_bytes(with_script(rom, script + [("start", 1), ("", 0)]))
        server = running.enter_context(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "256x384x24", "-nolisten", "tcp", "-noreset", "-nocursor",
             "-fbdir", folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        running.callback(server.terminate)
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "SDL_AUDIODRIVER": "dummy",
                       "DISPLAY": ":" + server.stdout.readline().strip()}
        emulator = running.enter_context(subprocess.Popen(
            ["desmume-cli", "--disable-sound", "--nojoy=1", "--disable-limiter", "--num-cores=1",
             f"{home}/game.nds"], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        running.callback(emulator.kill)

        before = None
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline and emulator.poll() is None:
            time.sleep(0.1)
            screens = both_screens(home / "Xvfb_screen0")
            if np.array_equal(screens, before) and until in lower_text(screens, font):
                return screens[:192], lower_text(screens, font)
            before = screens
        raise RuntimeError(f"the game did not pause after {script}")
