"""tidy.py BUILD [FOLDER...] runs clang-tidy over each folder's C++ as one unit, and over each C file.

Most of clang-tidy's time goes into the system headers, so it should meet them once a folder, not once a file.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path.cwd()
STARTER = ROOT / "framework/share/init"
ENTRY_POINTS = ("main", "LLVMFuzzerTestOneInput", "levelc_abi", "levelc_toolchain", "levelc_plugin")
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wno-deprecated-declarations"]  # libstdc++ 12's stable_sort sets it off
# Leaving unused templates unparsed halves the time.
CPP = ["-std=c++20", "-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]
INCLUDES = [f"-I{ROOT}", f"-I{ROOT}/framework/include", f"-I{ROOT}/framework/geometry/include"]
FOR_THE_DS = ["--target=arm-none-eabi", "-mcpu=arm946e-s", "-ffreestanding"]


def sources(pattern: str, folders: list[str]) -> list[Path]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", pattern, ":!tests/data/release-*"]
    names = subprocess.check_output(listing, text=True).splitlines()
    return [ROOT / name for name in names if not folders or name.startswith(tuple(folders))]


def preprocessor_flags(build: Path) -> dict[Path, list[str]]:
    """The include paths and macros that the build gives to the files of each folder."""
    flags = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags[Path(entry["file"]).parent] += [word for word in words if re.match("-I|-isystem|-D(?!NDEBUG)", word)]
    return flags


def write_unit(path: Path, files: list[Path]) -> None:
    """Includes them all, with each entry point renamed so that several programs can share a folder."""
    lines = []
    for number, file in enumerate(files):
        lines += [f"#define {name} {name}_{number}" for name in ENTRY_POINTS]
        lines += [f'#include "{file}"'] + [f"#undef {name}" for name in ENTRY_POINTS]
    path.write_text("\n".join(lines) + "\n")


def cpp_jobs(build: Path, folders: list[str]) -> list[list[str]]:
    by_folder = defaultdict(list)
    for file in sources("*.cpp", folders):
        if not file.name.endswith("_windows.cpp"):
            by_folder[file.parent].append(file)
    flags = preprocessor_flags(build)
    jobs = []
    for folder, files in by_folder.items():
        unit = build / ("-".join(folder.relative_to(ROOT).parts) + ".cpp")
        write_unit(unit, files)
        jobs.append([str(unit), "--", *CPP, *WARNINGS, *INCLUDES, *dict.fromkeys(flags[folder])])
    return jobs


def windows_jobs(folders: list[str]) -> list[list[str]]:
    """Each alone, with MinGW's headers. Of this system's, only the libraries that are nothing but headers serve."""
    files = sources("*_windows.cpp", folders)
    if not files:
        return []
    probe = subprocess.run(["x86_64-w64-mingw32-g++-posix", "-xc++", "-E", "-v", os.devnull], capture_output=True,
                           text=True, check=True)
    standard = [f"-isystem{folder}" for folder in re.findall(r"^ (/\S*/c\+\+\S*)$", probe.stderr, re.MULTILINE)]
    target = ["--target=x86_64-w64-mingw32", "-nostdinc++", *standard, "-idirafter/usr/include",
              "-DBOOST_DLL_USE_STD_FS", "-DTINYGLTF_NO_STB_IMAGE", "-DTINYGLTF_NO_STB_IMAGE_WRITE"]
    return [[str(file), "--", *CPP, *WARNINGS, *INCLUDES, *target] for file in files]


def c_jobs(build: Path, folders: list[str]) -> list[list[str]]:
    includes = [f"-I{folder}" for folder in (ROOT, build, STARTER / "src", *ROOT.glob("formats/*/runtime"))]
    # The tour is written against the header of release 1.0.
    (build / "released").mkdir(exist_ok=True)
    (build / "released/lunx.h").write_bytes((ROOT / "tests/checks/ds-readers/lunx-1.0.h").read_bytes())
    by_folder = {"viewer": [*includes, *FOR_THE_DS], "ds-readers": [f"-isystem{build}/released"]}
    return [
        [str(file), "--", "-std=gnu99", *WARNINGS, *by_folder.get(file.parent.name, includes)]
        for file in sources("*.c", folders)
        if not file.is_relative_to(STARTER / "blocksds")  # it needs that SDK's headers
    ]


def tidy(arguments: list[str]) -> bool:
    command = ["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build, folders = Path(sys.argv[1]), sys.argv[2:]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(tidy, cpp_jobs(build, folders) + windows_jobs(folders) + c_jobs(build, folders)))
    print(f"{sum(results)} of {len(results)} units are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
