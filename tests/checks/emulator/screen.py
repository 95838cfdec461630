"""Boots a ROM in DeSmuME on a display of its own, and reads the upper screen."""

import os
import struct
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 256, 192


def read_framebuffer(path: Path) -> np.ndarray:
    """The X server keeps its screen as an XWD file. A five-bit channel arrives as eight times its value."""
    data = path.read_bytes()
    header = struct.unpack(">25I", data[:100])
    start, row_bytes = header[0] + 12 * header[19], header[12]
    rows = np.frombuffer(data, np.uint8, HEIGHT * row_bytes, start).reshape(HEIGHT, -1, 4)
    return rows[:, :WIDTH, 2::-1] * (255 / 248)


def screenshot(rom: Path, patience: float = 60) -> np.ndarray:
    """The first picture that has detail and stays the same for a moment."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def start(command: list[str], **options: object) -> subprocess.Popen:
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate if command[0] == "Xvfb" else process.kill)
            return process

        server = start(["Xvfb", "-displayfd", "1", "-screen", "0", "256x384x24", "-nolisten", "tcp", "-noreset",
                        "-nocursor", "-fbdir", str(home)], stdout=subprocess.PIPE, text=True)
        display = ":" + server.stdout.readline().strip()
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        emulator = start(["desmume-cli", "--disable-sound", "--nojoy=1", str(rom.resolve())], env=environment,
                         stdout=subprocess.DEVNULL)

        recent: list[np.ndarray] = []
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline and emulator.poll() is None:
            time.sleep(0.2)
            recent = recent[-3:] + [read_framebuffer(home / "Xvfb_screen0")]
            if len(recent) == 4 and len(np.unique(recent[0])) > 4 and all((p == recent[0]).all() for p in recent):
                return recent[0]
        raise RuntimeError(f"{rom} showed no picture")
