"""play.py PROJECT PICTURES plays the starter game, and judges it by what its two screens show.

Frame counts come from the map: the player walks 4 units a frame, and every leg of the way ends against a wall.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from console import play_and_pause

project, pictures = Path(sys.argv[1]), Path(sys.argv[2])

TO_THE_DOOR = [("up", 170)]  # 624 units, over a coin that is worth 1
PRESS_THE_BUTTON = [("down", 6), ("r", 28), ("up", 14), ("l", 40)]  # out of the doorway, along the porch and back
ONTO_THE_LIFT = [("up", 95), ("", 50)]  # 304 units; then 136 up, at 2.5 a frame
TO_THE_EXIT = [("down", 80)]  # backwards across the loft, over a coin that is worth 10

SKY = np.s_[0:24, 0:56]  # clear of the mill and the trees, in all the views that use it
POND = np.s_[116:124, 20:44]
GRASS = np.s_[150:190, 0:24]
BUTTON = np.s_[93:100, 147:154]


def run(name, script):
    picture, text = play_and_pause(project, script)
    subprocess.run(["convert", "-size", "256x192", "-depth", "8", "rgb:-", pictures / f"game-{name}.png"],
                   input=picture.astype(np.uint8).tobytes(), check=True)
    return picture, text


def changed(a, b, part):
    """The share of pixels that differ by more than one of the DS's 32 steps."""
    return float((np.abs(a[part] - b[part]).max(2) > 8).mean())


def expect(claim, holds, evidence):
    print(f"{claim}: {evidence}")
    if not holds:
        sys.exit(f"failed: {claim}; see {pictures}")


def judge_the_look():
    # The clouds drift, so these three are taken at the same time.
    stood, _ = run("stood", [("", 18)])
    walked, _ = run("walked", [("up", 18)])
    turned, _ = run("turned", [("left", 10), ("", 8)])
    later, _ = run("later", [("", 30)])  # by one frame of an animated texture
    shares = changed(stood, walked, SKY), changed(stood, walked, GRASS)
    expect("walking moves the ground and not the sky", shares[0] < 0.01 and shares[1] > 0.2, shares)
    share = changed(stood, turned, SKY)
    expect("turning moves the sky", share > 0.2, share)
    shares = [changed(stood, later, part) for part in (POND, BUTTON, GRASS)]
    expect("water and the button change, and grass does not", min(shares[:2]) > 0.1 and shares[2] == 0, shares)


def judge_the_play():
    _, text = run("shut", TO_THE_DOOR + [("up", 30)])
    wanted = ["THE YARD", "COINS: 1", "THE BUTTON OPENS THIS DOOR"]
    expect("a coin counts, and the door is shut", text[:3] == wanted, text)
    # The second coin and the exit are 144 units up, and there are no stairs.
    cellar, text = run("cellar", TO_THE_DOOR + PRESS_THE_BUTTON + ONTO_THE_LIFT + TO_THE_EXIT)
    expect("the button, the door and the lift lead to the second level", text[:2] == ["THE CELLAR", "COINS: 11"], text)
    blue = float((cellar[..., 2] > cellar[..., 0] + 40).mean())
    expect("which is lit, and has no sky", cellar.mean() > 30 and blue < 0.05, (cellar.mean(), blue))


def judge_a_damaged_level():
    rom = project / "build/game.nds"
    cellar = (project / "build/cellar.lunx").read_bytes()
    rom.write_bytes(rom.read_bytes().replace(cellar, bytes(len(cellar))))
    script = TO_THE_DOOR + PRESS_THE_BUTTON + ONTO_THE_LIFT + TO_THE_EXIT + [("a", 1), ("", 1)]
    _, text = play_and_pause(project, script, until="A: TRY AGAIN   B: FIRST LEVEL")
    expect("a damaged level is named", text[0] == "CELLAR" and text[2].startswith("THE LEVEL IS DAMAGED"), text)
    _, text = play_and_pause(project, script + [("b", 1), ("", 1)])
    expect("and the game goes on from the first", text[:2] == ["THE YARD", "COINS: 11"], text)


judge_the_play()
judge_the_look()
judge_a_damaged_level()
