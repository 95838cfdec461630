"""games.py LEVELC FACTS SCRATCH GAMES: judges the conversions of the DOS games' own packs."""
import hashlib
import json
import sys
from pathlib import Path

from PIL import Image

from classic import run, terrain_of

FACTS, SCRATCH, GAMES = map(Path, sys.argv[2:5])


def check_pack(name: str, sections: list[dict]) -> None:
    folder = SCRATCH / "games" / name
    for writer in ("lvl", "nxlv", "png"):
        run(GAMES / name, "--to", writer, "--set", "lemmings.draw=terrain", "-o", f"{folder}/")
    run(GAMES / name, "-o", folder / "again.dat")
    run(folder / "again.dat", "--to", "lvl", "-o", f"{folder}/")
    assert (folder / "again.dat").stat().st_size <= (GAMES / name).stat().st_size, name
    for section in sections:
        level = folder / f"{Path(name).stem}-{section['index']}.lvl"
        assert hashlib.sha256(level.read_bytes()).hexdigest() == section["sha256"], level
        assert (folder / f"again-{section['index']}.lvl").read_bytes() == level.read_bytes(), level

        alpha = Image.open(level.with_suffix(".png")).convert("RGBA").getchannel("A")
        mask = alpha.point(lambda value: int(value > 0)).tobytes()
        assert hashlib.sha256(mask).hexdigest() == section["mask_sha256"], level

        run(level.with_suffix(".nxlv"), "-o", folder / "back.lvl")
        assert terrain_of(folder / "back.lvl") == terrain_of(level), level


def main() -> None:
    packs = json.loads((FACTS / "classic-facts.json").read_text())["level_files"]
    for name, facts in packs.items():
        check_pack(name, facts["sections"])
    count = sum(len(facts["sections"]) for facts in packs.values())
    print(f"{count} classic levels have the right bytes and masks, and repack")


if __name__ == "__main__":
    main()
