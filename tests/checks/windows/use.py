"""use.py WINDOWS_BIN LINUX_BIN SCRATCH uses the Windows package under Wine as a mapper would."""

import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "emulator"))
from screen import screenshot  # noqa: E402

WINDOWS, LINUX, SCRATCH = map(Path, sys.argv[1:])
LEVELS = SCRATCH / "łevels"
LEVELC = ["wine", str(WINDOWS / "levelc.exe")]
os.chdir(LEVELS)


def drive_path(path):
    return "Z:" + str(path).replace("/", "\\")


def windows(*arguments, program="levelc", status=0, **options):
    run = subprocess.run(["wine", WINDOWS / f"{program}.exe", *arguments], capture_output=True, timeout=120, **options)
    assert run.returncode == status, (arguments, run.returncode, run.stderr.decode())
    return run


def linux(*arguments, program="levelc"):
    return subprocess.run([LINUX / program, *arguments], capture_output=True, check=True).stdout


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def paths_are_those_of_windows():
    run = windows(drive_path(LEVELS / "CELLAR.MAP"), "-o", "new földer\\", "-o", drive_path(SCRATCH / "日本.lun"))
    assert "日本.lun" in run.stderr.decode()
    assert (SCRATCH / "日本.lun").read_bytes() == (LEVELS / "new földer/CELLAR.lun").read_bytes() == CELLAR
    assert b"overwrites-input" in windows("cellar.map", "-o", ".\\Cellar.Map", status=1).stderr


def wildcards_are_expanded():
    (LEVELS / "cellar.map_backup").write_text("not a map")
    windows("..\\*vels\\*.map", "*.t3d", "-o", "all")
    assert sorted(os.listdir("all")) == ["cellar.lun", "cistern.lun", "vault.lun"]


def standard_streams_are_binary():
    assert windows("-", "-o", "-", input=Path("cellar.map").read_bytes()).stdout == CELLAR


def the_drop_ins_work():
    windows("cellar.map", "-o", "old.lun", program="lv220c")
    assert Path("old.lun").read_bytes() == linux("cellar.map", "-o", "-", program="lv220c")
    assert windows("vault.t3d", program="t3d2map").stdout == linux("vault.t3d", program="t3d2map")


def a_plugin_loads_from_a_list_of_folders():
    folders = f"C:\\absent;{drive_path(SCRATCH / 'plugin')}"
    windows("--strict", "plugin/hills.pgm", "-o", "hills.stl", env=os.environ | {"LEVELC_PLUGIN_PATH": folders})
    size = Path("hills.stl").stat().st_size
    assert size > 84 and (size - 84) % 50 == 0


def a_script_writes_the_bytes_of_its_twin_in_cpp_and_those_of_linux():
    for level in ("plugin/hills.pgm", "cellar.map"):
        options = level, "--set", "passes=snap", "--to", "stl", "-o", "-"
        by_script = windows("--plugin-dir", "scripts", *options).stdout
        assert by_script == windows("--plugin-dir", drive_path(SCRATCH / "plugin"), *options).stdout
        assert by_script == linux("--plugin-dir", "scripts", *options)
    for script in ("n64", "iqm"):
        options = "cellar.map", "--to", f"scripts/{script}.lua", "-o", "-"
        assert windows(*options).stdout == linux(*options)


def a_new_script_works_and_a_fault_in_one_is_an_error():
    windows("--new-script", "tööls\\mine.lua")
    assert windows("cellar.map", "--to", "tööls\\mine.lua", "-o", "-").stdout.startswith(b"entity worldspawn")
    script = Path("tööls/mine.lua")
    script.write_text(script.read_text().replace("polygon.drawn", "polygon.darwn"))
    assert b"the nearest is drawn" in windows("cellar.map", "--to", "tööls\\mine.lua", status=1).stderr


def an_output_that_is_held_open_stays():
    for name in ("held.lun", "other.json"):
        Path(name).write_text("old")
    with subprocess.Popen(["wine", SCRATCH / "bystander.exe", "held.lun"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as bystander:
        assert bystander.stdout.readline().startswith(b"holding")
        run = windows("cellar.map", "-o", "held.lun", "-o", "other.json", status=1)
    assert b"another program has it open" in run.stderr
    assert Path("held.lun").read_text() == Path("other.json").read_text() == "old"
    assert not list(LEVELS.glob(".levelc-*"))


def no_output_gets_a_reserved_name():
    assert b"reserved-name" in windows("cellar.map", "-o", "con.lun", status=1).stderr
    windows("cellar.map", "-o", "NUL")


def a_level_cannot_reach_for_a_share():
    """Wine serves //nas/games from a folder in its prefix."""
    server = Path(os.environ["WINEPREFIX"], "dosdevices/unc/nas")
    server.mkdir(parents=True, exist_ok=True)
    (server / "games").unlink(missing_ok=True)
    (server / "games").symlink_to(LEVELS / "models")
    prop = '{\n"classname" "misc_model"\n"model" "//nas/games/urn.obj"\n"origin" "0 0 0"\n}\n'
    Path("downloaded.map").write_text(Path("cellar.map").read_text() + prop)
    assert b"nas/games/urn.obj" not in windows("downloaded.map", "--textures", "\\\\nas\\games").stderr
    assert b"nas/games/urn.obj" in windows("downloaded.map").stderr
    assert b"missing-skin" not in windows("\\\\NAS\\games\\urn.obj", "-o", "urn.lun").stderr


def watch_follows_a_save_until_ctrl_c():
    """In a console, where messages have colour."""
    Path("watched.map").write_text("{")
    process, console = pty.fork()
    if process == 0:
        os.execvpe("wine", [*LEVELC, "watched.map", "--watch"], os.environ | {"TERM": "xterm", "NO_COLOR": ""})
    try:
        shown = b""
        while b"stops" not in shown:
            shown += os.read(console, 4096)
        assert b"error" in shown and b"31m" in shown, shown
        Path("watched.map").write_bytes(Path("cellar.map").read_bytes())
        wait_until(Path("watched.lun").exists)
        os.write(console, b"\x03")
        wait_until(lambda: os.waitpid(process, os.WNOHANG)[0] == process)
    except BaseException:
        os.kill(process, signal.SIGKILL)
        raise
    assert Path("watched.lun").read_bytes() == CELLAR


def a_new_project_gives_a_rom_and_a_page_without_make():
    windows("--init", "my gäme")
    windows("--strict", "my gäme\\maps\\cellar.map", "-o", "game.nds", "-o", "game.html")
    assert "<canvas" in Path("game.html").read_text()
    assert screenshot(Path("game.nds")).mean() > 16


CELLAR = linux("cellar.map", "-o", "-")
signal.alarm(600)
for test in (paths_are_those_of_windows, wildcards_are_expanded, standard_streams_are_binary, the_drop_ins_work,
             a_plugin_loads_from_a_list_of_folders, a_script_writes_the_bytes_of_its_twin_in_cpp_and_those_of_linux,
             a_new_script_works_and_a_fault_in_one_is_an_error,
             an_output_that_is_held_open_stays, no_output_gets_a_reserved_name,
             a_level_cannot_reach_for_a_share, watch_follows_a_save_until_ctrl_c,
             a_new_project_gives_a_rom_and_a_page_without_make):
    test()
    print(test.__name__.replace("_", " "), flush=True)
