"""Prints each #include that crosses the layers, and fails if there is one. Run it from the repository's root."""

import re
import sys
from pathlib import Path

STAGES = ["common", "entities", "props", "materials", "brushes", "cover", "mesh", "cells", "light"]
SDK, GEOMETRY, GAME, PASSES, CORE, NATIVE, CLI = (
    f"framework/{name}/" for name in ("include", "geometry", "game", "passes", "core", "native", "cli"))
FAMILIES = ["quake", "unreal", "lemmings", "ds", "models", "tables", "images", "scripts"]
# The few folders that use one of another family.
ACROSS_FAMILIES = {"plugins/models/gltf/": ["plugins/tables/rows/"]}
# The library's door is in the SDK's folder, but a plugin cannot link what stands behind it.
DOOR = [f"{SDK}levelc/{name}.hpp" for name in ("convert", "registry", "native")]
# What makes system calls, or prints.
SYSTEM = re.compile(r"(unistd|fcntl|windows|signal|pthread|dlfcn|sys/.*)\.h|filesystem|fstream|iostream|csignal|"
                    r"boost/dll.*")


def may_use(file: str) -> list[str]:
    """The folders whose headers a file may include."""
    parts = file.split("/")
    if file.startswith(PASSES) and parts[2] in STAGES:
        return [SDK, GEOMETRY, GAME] + [f"{PASSES}{stage}/" for stage in STAGES[:STAGES.index(parts[2]) + 1]]
    if file.startswith("framework/"):
        layers = [SDK, GEOMETRY, GAME, PASSES, CORE, NATIVE, CLI]
        return layers[:layers.index(f"framework/{parts[1]}/") + 1]
    if file.startswith("formats/"):
        return [SDK, "formats/"]
    own = "/".join(parts[:3]) + "/"
    libraries = [f"{folder.as_posix()}/" for folder in Path("plugins", parts[1]).iterdir()
                 if not (folder / "plugin.cpp").exists()]
    return [SDK, GEOMETRY, GAME, "formats/", own, *libraries, *ACROSS_FAMILIES.get(own, [])]


def faults_of(path: Path, public: dict[str, str]) -> list[str]:
    file, faults = path.as_posix(), []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        include = re.match(r'\s*#\s*include\s*[<"]([^>"]+)', line)
        if not include:
            continue
        name = include[1]
        header = public.get(name, name)
        if ".." in name:
            allowed = False
        elif header in DOOR:
            allowed = file.startswith((SDK, CORE, NATIVE, CLI))
        elif header.startswith(("framework/", "formats/", "plugins/", "tests/")):
            allowed = header.startswith(tuple(may_use(file)))
        else:
            allowed = file.startswith((NATIVE, CLI)) or not SYSTEM.fullmatch(name)
        if not allowed:
            faults.append(f"{file}:{number}: this layer may not include {name}")
    return faults


def main() -> int:
    sources = [path for top in ("framework", "formats", "plugins") for path in sorted(Path(top).rglob("*.[ch]pp"))
               if path.parts[:2] != ("framework", "share")]
    public = {path.as_posix().split("/include/")[1]: path.as_posix() for path in sources if "include" in path.parts}
    faults = [fault for path in sources for fault in faults_of(path, public)]
    faults += [f"{folder}: a plugin belongs in one of the families {', '.join(FAMILIES)}"
               for folder in sorted(Path("plugins").iterdir()) if folder.name not in FAMILIES]
    print("\n".join(faults) or f"{len(sources)} files keep to their layers")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
