"""Boots a ROM in DeSmuME on a display of its own, reads the upper screen and presses keys."""

import ctypes
import os
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 256, 192
KEYSYMS = {"left": 0xFF51, "down": 0xFF54, "b": ord("z")}  # as DeSmuME binds them


def read_framebuffer(path: Path) -> np.ndarray:
    """The X server keeps its screen as an XWD file. A five-bit channel arrives as eight times its value."""
    data = path.read_bytes()
    header = struct.unpack(">25I", data[:100])
    start, row_bytes = header[0] + 12 * header[19], header[12]
    rows = np.frombuffer(data, np.uint8, HEIGHT * row_bytes, start).reshape(HEIGHT, -1, 4)
    return rows[:, :WIDTH, 2::-1] * (255 / 248)


class Console:
    """A running emulator. Its speed depends on the machine, so everything waits for a picture, never for a time."""

    def __init__(self, emulator: subprocess.Popen, display: str, framebuffer: Path) -> None:
        self.emulator, self.display, self.framebuffer = emulator, display, framebuffer

    def pictures(self, patience: float = 60) -> Iterator[np.ndarray]:
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline and self.emulator.poll() is None:
            time.sleep(0.1)
            yield read_framebuffer(self.framebuffer)
        raise RuntimeError("the picture that was waited for did not come")

    def still_picture(self) -> np.ndarray:
        """The next one that has detail and stays the same for a moment."""
        recent: list[np.ndarray] = []
        for picture in self.pictures():
            recent = recent[-6:] + [picture]
            if len(recent) == 7 and len(np.unique(picture)) > 4 and all((p == picture).all() for p in recent):
                break
        return recent[0]

    def hold(self, key: str, until: Callable[[np.ndarray], bool]) -> np.ndarray:
        x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.display.encode()))
        code = x11.XKeysymToKeycode(display, ctypes.c_ulong(KEYSYMS[key])) & 0xFF
        xtest.XTestFakeKeyEvent(display, code, True, ctypes.c_ulong(0))
        x11.XFlush(display)
        picture = next(filter(until, self.pictures()))
        xtest.XTestFakeKeyEvent(display, code, False, ctypes.c_ulong(0))
        x11.XCloseDisplay(display)
        return picture


@contextmanager
def running(rom: Path) -> Iterator[Console]:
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
        yield Console(emulator, display, home / "Xvfb_screen0")


def screenshot(rom: Path) -> np.ndarray:
    with running(rom) as console:
        return console.still_picture()


def save_side_by_side(pictures: list[np.ndarray], path: Path) -> None:
    strip = np.hstack(pictures).round().astype(np.uint8)
    subprocess.run(["convert", "-size", f"{strip.shape[1]}x{HEIGHT}", "-depth", "8", "rgb:-", str(path)],
                   input=strip.tobytes(), check=True)
