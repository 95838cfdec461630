"""Times whole levelc processes beside a peer, or else beside `gzip -6`, and measures their peak memory.

The two sides take turns, and the best run of each counts. Only the ratios carry over to another machine.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from cases import CASES, PEER_ARGUMENTS, ROOT, TEXTURES, Case, Compiled, Growth, Rays, Twin

LEVELC = Path(os.environ.get("LEVELC_BUILD", ROOT / "build")).resolve() / "bin/levelc"
SECONDS_A_CASE = 3  # of repeats, unless --runs is given
FEWEST_RUNS, MOST_RUNS = 3, 100
ROW = "{:<22}{:>9}{:>9}{:>7}  {:<9}{:>9}{:>8}  {:<17}{}"


@dataclass
class Figures:
    megabytes: float
    wall_ms: float = float("inf")
    cpu_ms: float = float("inf")


class RunFailed(Exception):
    def __init__(self, command: list[str], detail: str) -> None:
        super().__init__(f"{command[0]} failed: {detail}")
        self.program = command[0]


def peak_megabytes(command: list[str]) -> float:
    """Through GNU time, since a child of this process would inherit its peak. This run also warms the cache."""
    timed = ["time", "--format=%M", "--output=peak", *command]
    result = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, errors="replace")
    if result.returncode != 0:
        raise RunFailed(command, f"status {result.returncode}\n{result.stderr[-1000:]}".strip())
    return int(Path("peak").read_text()) * 1024 / 1e6


def time_once(command: list[str], best: Figures) -> None:
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = dict(os.environ)
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, environment, file_actions=silence), 0)
    elapsed = time.perf_counter() - start
    if status != 0:
        raise RunFailed(command, f"status {os.waitstatus_to_exitcode(status)}")
    best.wall_ms = min(best.wall_ms, elapsed * 1000)
    best.cpu_ms = min(best.cpu_ms, (usage.ru_utime + usage.ru_stime) * 1000)


def race(ours: list[str], theirs: list[str], runs: int | None) -> tuple[Figures, Figures]:
    our_best, their_best = Figures(peak_megabytes(ours)), Figures(peak_megabytes(theirs))
    deadline = time.monotonic() + SECONDS_A_CASE
    for run in range(runs or MOST_RUNS):
        if not runs and run >= FEWEST_RUNS and time.monotonic() > deadline:
            break
        time_once(ours, our_best)
        time_once(theirs, their_best)
    return our_best, their_best


def show(name: str, ours: Figures, other: str, theirs: Figures, target: float, megabytes: float | None) -> None:
    ratio = ours.wall_ms / theirs.wall_ms
    missed = ["time"] * (ratio > target) + ["memory"] * (megabytes is not None and ours.megabytes > megabytes)
    figures = (f"{ours.wall_ms:.1f}", f"{ours.cpu_ms:.1f}", f"{ours.megabytes:.1f}")
    targets = f"{target:.3g}" + (f", {megabytes:.0f} MB" if megabytes else "")
    verdict = "MISSED: " + ", ".join(missed) if missed else "met"
    print(ROW.format(name, *figures, other, f"{theirs.wall_ms:.1f}", f"{ratio:.3g}", targets, verdict), flush=True)


def is_skipped(name: str, needed: tuple[Path, ...]) -> bool:
    absent = not all(path.exists() for path in needed)
    if absent:
        print(f"{name:<22}skipped: ../shared is absent")
    return absent


def run_case(case: Case, peers: dict[str, str], runs: int | None) -> None:
    if is_skipped(case.name, (*case.inputs, case.gzip_input)):
        return
    ours = [str(LEVELC), *case.options, *map(str, (case.make(),) if case.make else case.inputs)]
    if case.peer in peers:
        copy = shutil.copyfile(case.inputs[0], case.inputs[0].name)  # some peers write beside their input
        peer = [peers[case.peer], *(word.format(input=copy) for word in PEER_ARGUMENTS[case.peer])]
        try:
            our_best, their_best = race(ours, peer, runs)
            show(case.name, our_best, case.peer, their_best, case.peer_target, case.megabytes)
            return
        except RunFailed as failure:
            if failure.program != peer[0]:
                raise
            print(f"{case.name:<22}{str(failure).splitlines()[0]}; using the yardstick")
    our_best, their_best = race(ours, [shutil.which("gzip"), "-6", "-c", str(case.gzip_input)], runs)
    show(case.name, our_best, "gzip -6", their_best, case.gzip_target, case.megabytes)


def run_growth(case: Growth, runs: int | None) -> None:
    if is_skipped(case.name, case.needs):
        return
    sizes = 10 * case.small_brushes, case.small_brushes
    commands = ([str(LEVELC), *case.options, str(case.make(brushes))] for brushes in sizes)
    large, small = race(*commands, runs)
    show(case.name, large, "a tenth", small, case.time_target, case.memory_target * small.megabytes)


def run_compiled(case: Compiled, runs: int | None) -> None:
    if is_skipped(case.name, (case.level, case.source)):
        return
    command = [str(LEVELC), "-o", case.output]
    level, source = race([*command, str(case.level)], [*command, *case.source_options, str(case.source)], runs)
    show(case.name, level, "its .map", source, case.time_target, None)


def run_or_fail(command: list[str]) -> str:
    if (result := subprocess.run(command, capture_output=True, text=True)).returncode != 0:
        raise RunFailed(command, (result.stdout + result.stderr)[-1000:])
    return result.stdout


def run_rays(case: Rays, runs: int | None) -> None:
    if is_skipped(case.name, (case.level,)):
        return
    build = LEVELC.parents[1]
    if "embree_DIR-NOTFOUND" in (build / "CMakeCache.txt").read_text():
        print(f"{case.name:<22}skipped: Embree 3 is not installed")
        return
    run_or_fail(["cmake", "--build", str(build), "--target", "bench_rays"])
    command = [str(build / "bench/bench_rays"), str(build), str(case.level), TEXTURES[1], str(runs or FEWEST_RUNS)]
    for kind, count, ours, theirs in map(str.split, run_or_fail(command).splitlines()):
        ratio = float(ours) / float(theirs)
        verdict = "MISSED: time" if ratio > case.time_target else "met"
        print(ROW.format(f"{case.name}-{kind}", f"{float(ours):.1f}", "", "", "Embree", f"{float(theirs):.1f}",
                         f"{ratio:.3g}", f"{case.time_target:.3g}", f"{verdict}, with {int(count):,} rays"), flush=True)


def build_example_plugin() -> str:
    prefix = os.path.abspath("levelc")
    for command in (["cmake", "--install", str(LEVELC.parents[1]), "--prefix", prefix],
                    ["cmake", "-S", str(ROOT / "docs/examples/plugin"), "-B", "plugin", "-DCMAKE_BUILD_TYPE=Release",
                     "-DCMAKE_UNITY_BUILD=ON", f"-DCMAKE_PREFIX_PATH={prefix}"],
                    ["cmake", "--build", "plugin"]):
        run_or_fail(command)
    return "plugin"


def run_twin(case: Twin, runs: int | None) -> None:
    if is_skipped(case.name, (case.level,)):
        return
    command = [str(LEVELC), str(case.level), "-o", case.output]
    script, module = race([*command, "--to", str(ROOT / "docs/examples/scripts/example.lua")],
                          [*command, "--plugin-dir", build_example_plugin()], runs)
    show(case.name, script, "C++", module, case.time_target, None)


def parse_peer(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not path:
        name, path = next((peer for peer in PEER_ARGUMENTS if peer in Path(text).name), ""), text
    if name not in PEER_ARGUMENTS:
        raise argparse.ArgumentTypeError(f"write NAME=PATH, where NAME is one of: {', '.join(PEER_ARGUMENTS)}")
    program = shutil.which(path)
    if program is None:
        raise argparse.ArgumentTypeError(f"{path} is not a program")
    return name, os.path.abspath(program)


def parse_arguments() -> argparse.Namespace:
    names = ", ".join(case.name for case in CASES)
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any part of a name among: {names}")
    parser.add_argument("--peer", type=parse_peer, action="append", default=[], metavar="[NAME=]PATH",
                        help=f"a build of {', '.join(PEER_ARGUMENTS)}; repeatable")
    parser.add_argument("--runs", type=int, help=f"of each side (default: as many as fit in {SECONDS_A_CASE} s)")
    arguments = parser.parse_args()
    for wanted in arguments.cases:
        if not any(wanted in case.name for case in CASES):
            parser.error(f"no case is called {wanted}; there are: {names}")
    if arguments.runs is not None and arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    print(ROW.format("case", "ms", "CPU ms", "MB", "beside", "ms", "ratio", "target", "").rstrip())
    status = 0
    for case in CASES:
        if arguments.cases and not any(wanted in case.name for wanted in arguments.cases):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            try:
                if isinstance(case, Growth):
                    run_growth(case, arguments.runs)
                elif isinstance(case, Compiled):
                    run_compiled(case, arguments.runs)
                elif isinstance(case, Rays):
                    run_rays(case, arguments.runs)
                elif isinstance(case, Twin):
                    run_twin(case, arguments.runs)
                else:
                    run_case(case, dict(arguments.peer), arguments.runs)
            except RunFailed as failure:
                print(f"{case.name:<22}{failure}")
                status = 1
            os.chdir(ROOT)
    return status


if __name__ == "__main__":
    sys.exit(main())
