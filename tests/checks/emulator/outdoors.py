"""outdoors.py LEVELC FOLDER PICTURES: plays the yard that pond.py wrote into FOLDER, and judges what moves."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from screen import running, save_side_by_side, screenshot

# Parts of the screen as seen from the start: the eye is 46 high, and a unit at a distance d takes 167 / d pixels.
SKY, LAMP, WATER, GROUND = np.s_[:56], np.s_[90:118, 114:142], np.s_[135:175, 100:156], np.s_[130:160, :20]
HORIZON = np.s_[92:100, 70:105]


def changed(a: np.ndarray, b: np.ndarray, part: tuple[slice, slice] | slice) -> float:
    """The share of pixels."""
    return float((a[part] != b[part]).any(2).mean())


class Yard:
    def __init__(self, levelc: Path, folder: Path, pictures: Path) -> None:
        self.levelc, self.folder, self.pictures = levelc, folder, pictures
        self.failed = False

    def rom(self, level: str, *settings: str) -> Path:
        rom = self.folder / "yard.nds"
        subprocess.run([self.levelc, "--quiet", "--strict", self.folder / f"{level}.map", "-o", rom, "--textures",
                        self.folder / "textures", *(f"--set={setting}" for setting in ("lunx.gamma=1", *settings))],
                       check=True)
        return rom

    def expect(self, claim: str, figure: float, low: float, high: float) -> None:
        print(f"{claim}: {figure:.2f}, wanted {low} to {high}")
        self.failed |= not low <= figure <= high

    def walk_and_turn_under_a_box(self) -> None:
        with running(self.rom("boxed")) as console:
            start = console.still_picture()
            console.hold("down", lambda now: changed(start, now, GROUND) > 0.3)
            walked = console.hold("b", lambda now: True)
            turned = console.hold("left", lambda now: changed(walked, now, SKY) > 0.3)
        save_side_by_side([start, walked, turned], self.pictures / "sky-box.png")
        self.expect("walking changes the ground", changed(start, walked, GROUND), 0.3, 1)
        self.expect("walking changes the sky box", changed(start, walked, SKY), 0, 0)
        self.expect("turning changes the sky box", changed(walked, turned, SKY), 0.3, 1)

    def wait_under_clouds(self) -> np.ndarray:
        moving = {"clouds": SKY, "lamp": LAMP, "water": WATER}
        with running(self.rom("pond", "nds.camera=-300 0 46 0")) as console:
            start = console.still_picture()
            later = console.hold("b", lambda now: all(changed(start, now, part) > 0.3 for part in moving.values()))
        elsewhere = screenshot(self.rom("pond", "nds.camera=-150 200 90 0"))
        save_side_by_side([start, later, elsewhere], self.pictures / "clouds.png")
        for name, part in moving.items():
            self.expect(f"time changes the {name}", changed(start, later, part), 0.3, 1)
        self.expect("time changes the ground", changed(start, later, GROUND), 0, 0)
        self.expect("another place changes the clouds", changed(start, elsewhere, SKY), 0, 0)
        return start

    def look_into_fog_at_compressed_ground(self, clear: np.ndarray) -> None:
        foggy = screenshot(self.rom("pond", "lunx.fog=0 1 0 1", "lunx.far=700",
                                    "surfaces=[{match: stone, format: compressed}]"))
        save_side_by_side([clear, foggy], self.pictures / "fog.png")
        self.expect("the far wall differs from the fog by", np.abs(foggy[HORIZON] - (255, 0, 255)).max(), 0, 9)
        self.expect("near, compressed ground differs by", np.abs(foggy[GROUND] - clear[GROUND]).mean(), 0, 2)


if __name__ == "__main__":
    yard = Yard(*map(Path, sys.argv[1:]))
    yard.walk_and_turn_under_a_box()
    yard.look_into_fog_at_compressed_ground(yard.wait_under_clouds())
    sys.exit(yard.failed)
