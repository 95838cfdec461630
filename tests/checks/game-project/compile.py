"""compile.py PROJECT does for the first level what TrenchBroom's compile profiles say."""

import json
import shlex
import shutil
import string
import subprocess
import sys
from pathlib import Path

project = Path(sys.argv[1]).resolve()
folder, level = project / "trenchbroom", project / "maps/yard.map"
game = json.loads((folder / "GameConfig.cfg").read_text())
assert level.read_text().startswith(f"// Game: {game['name']}\n// Format: {game['fileformats'][0]['format']}\n")
assert all((folder / name).is_file() for name in game["entities"]["definitions"])
assert (project / game["materials"]["root"] / "tools/clip.png").is_file()

variables = {tool["name"]: shutil.which(tool["name"]) for tool in game["compilationTools"]}
variables.update(MAP_DIR_PATH=level.parent, MAP_BASE_NAME=level.stem)


def expand(text):
    return string.Template(text).substitute(variables)


for profile in json.loads((folder / "CompilationProfiles.cfg").read_text())["profiles"]:
    variables["WORK_DIR_PATH"] = expand(profile["workdir"])
    for task in profile["tasks"]:
        if task["type"] == "export":
            shutil.copyfile(level, expand(task["target"]))
        else:
            command = [expand(task["tool"]), *shlex.split(expand(task["parameters"]))]
            subprocess.run(command, cwd=variables["WORK_DIR_PATH"], check=True)
