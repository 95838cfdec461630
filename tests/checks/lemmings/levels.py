"""levels.py LEVELC FACTS SCRATCH: judges the conversions of real .nxlv files."""
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path

from classic import Piece, run, terrain_of

FACTS, SCRATCH = Path(sys.argv[2]), Path(sys.argv[3])
SETS = json.loads((FACTS / "piece-map.json").read_text())["sets"]
LEVELS = json.loads((FACTS / "nxlv-facts.json").read_text())["files"]
VARIANTS: dict[str, Callable[[bytes], bytes]] = {
    "same": lambda data: data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "8-bit": lambda data: data.replace(b"TITLE ", b"TITLE \xe9\xff\x85"),
    "utf-16": lambda data: data.decode().encode("utf-16"),
}
CODES = {"terrain>400": "too-many-terrain", "gadgets>32": "too-many-gadgets"}


def check_copies() -> None:
    inputs, outputs = SCRATCH / "variants", SCRATCH / "copies"
    inputs.mkdir()
    for name in LEVELS:
        for variant, change in VARIANTS.items():
            (inputs / f"{variant}-{name}").write_bytes(change((FACTS / name).read_bytes()))
    run(*inputs.iterdir(), "--strict", "--to", "nxlv", "-o", f"{outputs}/")
    for path in inputs.iterdir():
        assert (outputs / path.name).read_bytes() == path.read_bytes(), path.name


def mapped_terrain(text: str, set_name: str) -> list[Piece]:
    known = {(piece["style"], piece["piece"]): piece for piece in SETS[set_name]["terrain"]}
    pieces = []
    for body in re.findall(r"\$TERRAIN\s(.*?)\$END", text, re.S):
        keys = dict(line.strip().partition(" ")[::2] for line in body.splitlines())
        piece, flipped = known[keys["STYLE"], keys["PIECE"]], "FLIP_VERTICAL" in keys
        top = -piece["bottom"] if flipped else piece["top"]
        pieces.append((piece["id"], int(keys["X"]) - piece["left"], int(keys["Y"]) - top, flipped))
    return pieces


def check_lowering(name: str, facts: dict) -> None:
    output = SCRATCH / "lowered.lvl"
    codes = [CODES.get(obstacle, obstacle.replace("_", "-")) for obstacle in facts.get("lowering_obstacles", [])]
    too_many = any(code.startswith("too-many") for code in codes) or facts["top_level_sections"].get("OBJECT", 0) > 32
    messages = run(FACTS / name, "-o", output, status=int(too_many))
    for code in codes:
        assert f"[{code}]" in messages, (name, code, messages)
    if codes:
        run(FACTS / name, "--strict", "-o", output, status=1)
    if twin := facts.get("classic_twin"):
        expected, lowered = mapped_terrain((FACTS / name).read_text(), twin["set"]), terrain_of(output)
        shift = lowered[0][1] - expected[0][1]
        assert lowered == [(number, x + shift, y, flipped) for number, x, y, flipped in expected], name
        assert output.read_bytes()[0x1B] == SETS[twin["set"]]["combined_number"], name
        assert output.read_bytes()[1] // 2 == twin["release_rate"] // 2, name


def main() -> None:
    check_copies()
    for name, facts in LEVELS.items():
        check_lowering(name, facts)
    for writer in ("png", "json"):
        run(*(FACTS / name for name in LEVELS), "--to", writer, "-o", f"{SCRATCH / writer}/")
    twins = sum("classic_twin" in facts for facts in LEVELS.values())
    print(f"{len(LEVELS)} levels in {len(VARIANTS)} encodings come back whole; {twins} match their classic twins")


if __name__ == "__main__":
    main()
