"""use.py WINDOWS_BIN LINUX_BIN SCRATCH uses the Windows package under Wine as a mapper would."""

import ntpath
import os
import pty
import re
import shutil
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


def windows_within_max_path(*arguments, **options):
    """Wine opens a path of any length. Windows converts each in the one function that is traced here, and unless a
    setting says otherwise it refuses an ordinary one of over 259 characters there. Returns levelc's messages."""
    run = windows(*arguments, env=os.environ | {"WINEDEBUG": "-all,trace+file"}, **options)
    lines = run.stderr.decode().splitlines()
    long_paths = []
    for escaped, cut_short in re.findall(r':RtlDosPathNameToNtPathName\w* \(L"(.*)"(\.\.\.)?', "\n".join(lines)):
        path = re.sub(r"\\([0-9a-f]{4}|.)", lambda escape: escape[1][-1], escaped)  # one character for each escape
        if cut_short or len(ntpath.join(drive_path(LEVELS), path)) > 259:
            long_paths.append(path)
    assert long_paths, "Wine traced no long path"
    for path in long_paths:
        assert path.startswith("\\\\?\\"), f"Windows would refuse {path}"
    messages = "\n".join(line for line in lines if ":trace:file:" not in line)
    assert "?\\" not in messages and "?/" not in messages, messages
    return messages


def deep_folder(name):
    """Relative, and too long by itself."""
    folder = Path(name, *["földer " + "x" * 60] * 4)
    folder.mkdir(parents=True)
    return folder


def serve_share(folder):
    """Wine serves //nas/games from a link in its prefix."""
    server = Path(os.environ["WINEPREFIX"], "dosdevices/unc/nas")
    server.mkdir(parents=True, exist_ok=True)
    (server / "games").unlink(missing_ok=True)
    (server / "games").symlink_to(folder)


def it_has_every_format_and_key_of_linux():
    def without_modules(listing):
        return re.sub(rb"(Z:)?/.*/lib/levelc/(\w+)\.(so|dll)", rb"\2", listing).split()

    assert without_modules(windows("--strict", "--list-formats").stdout) == without_modules(linux("--list-formats"))
    assert windows("--print-profile").stdout == linux("--print-profile")


def paths_are_those_of_windows():
    run = windows(drive_path(LEVELS / "CELLAR.MAP"), "-o", "new földer\\", "-o", drive_path(SCRATCH / "日本.lun"))
    assert "日本.lun" in run.stderr.decode()
    assert (SCRATCH / "日本.lun").read_bytes() == (LEVELS / "new földer/CELLAR.lun").read_bytes() == CELLAR
    assert b"overwrites-input" in windows("cellar.map", "-o", ".\\Cellar.Map", status=1).stderr


def a_level_its_profile_and_its_textures_have_long_paths():
    deep = deep_folder("inputs")
    shutil.copy("cellar.map", deep)
    shutil.copytree("models", deep / "models")
    shutil.copytree("textures", deep / "art")
    (deep / "mine.yaml").write_text("textures.paths: [art]\ntransform.scale: 2\n")
    (deep / "levelc.yaml").write_text("extends: mine.yaml\n")
    expected = linux("--strict", deep / "cellar.map", "--to", "json", "-o", "-")
    assert b'"width"' in expected
    for arguments in ([deep / "cellar.map"],
                      [deep / "*.map", "--profile", deep / "mine.yaml"],
                      [drive_path(LEVELS / deep / "art/../cellar.map"), "--textures", deep / "art"],
                      ["\\\\?\\" + drive_path(LEVELS / deep / "cellar.map")]):
        Path("long.json").unlink(missing_ok=True)
        windows_within_max_path("--strict", *arguments, "-o", "long.json", "--depfile", "long.d")
        assert Path("long.json").read_bytes() == expected, arguments
        depfile = Path("long.d").read_text().replace("\\ ", " ")
        assert f"{deep}/art/cellar/brick.png" in depfile.replace("art/../", "") and "?" not in depfile, depfile
    assert f"{deep}/absent.map" in windows_within_max_path(deep / "absent.map", status=1)


def outputs_backups_and_temporary_files_have_long_paths():
    deep = deep_folder("outputs")
    (deep / "edited.map").write_text("by hand")
    messages = windows_within_max_path("cellar.map", "-o", f"{deep}/new/er/", "-o", deep / "edited.map")
    assert (deep / "new/er/cellar.lun").read_bytes() == CELLAR
    assert (deep / "edited.map.1.bak").read_text() == "by hand"
    assert f"{deep}/edited.map" in messages

    # A failure takes back the folder and the temporary file that it has made.
    windows_within_max_path("cellar.map", "-o", f"{deep}/undone/", "-o", deep / "absent/a.lun", status=1)
    assert sorted(os.listdir(deep)) == ["edited.map", "edited.map.1.bak", "new"]

    # The output's own path fits, and those of its temporary file and its backup do not.
    brim = Path("brim", "y" * (259 - len(drive_path(LEVELS / "brim/_/a.map")) + 1))
    brim.mkdir(parents=True)
    (brim / "a.map").write_text("by hand")
    windows_within_max_path("cellar.map", "-o", brim / "a.map")
    assert sorted(os.listdir(brim)) == ["a.map", "a.map.1.bak"]


def plugins_and_scripts_have_long_paths():
    deep = deep_folder("plugins")
    shutil.copytree(SCRATCH / "toy", deep, dirs_exist_ok=True)
    shutil.copy("scripts/iqm.lua", deep)
    windows_within_max_path("--strict", "--plugin-dir", deep, "cellar.map", "-o", "long.toy")
    assert Path("long.toy").read_text() == "own hello"
    windows_within_max_path("cellar.map", "--to", deep / "iqm.lua", "-o", "long.iqm")
    assert Path("long.iqm").read_bytes().startswith(b"INTERQUAKEMODEL")


def a_plugins_own_dll_is_found_beside_it_and_not_in_the_current_folder():
    options = "--strict", LEVELS / "cellar.map", "--to", "toy", "-o", "-", "--plugin-dir"
    assert windows(*options, drive_path(SCRATCH / "toy")).stdout == b"own hello"
    assert windows(*options, "..\\toy").stdout == b"own hello"
    Path("alone").mkdir()
    shutil.copy(SCRATCH / "toy/toy.dll", "alone")
    run = windows(*options, drive_path(LEVELS / "alone"), cwd=SCRATCH / "toy", status=1)
    assert b"it needs a DLL that lies neither beside it" in run.stderr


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


def an_output_goes_to_a_share_by_a_short_path_or_a_long_one():
    deep = deep_folder("served").relative_to("served")
    serve_share(LEVELS / "served")
    windows("cellar.map", "-o", "\\\\nas\\games\\a.lun")
    windows_within_max_path("cellar.map", "-o", f"//nas/games/{deep}/a.lun")
    assert Path("served/a.lun").read_bytes() == Path("served", deep, "a.lun").read_bytes() == CELLAR


def a_level_cannot_reach_for_a_share():
    serve_share(LEVELS / "models")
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
for test in (it_has_every_format_and_key_of_linux, paths_are_those_of_windows,
             a_level_its_profile_and_its_textures_have_long_paths, outputs_backups_and_temporary_files_have_long_paths,
             plugins_and_scripts_have_long_paths, a_plugins_own_dll_is_found_beside_it_and_not_in_the_current_folder,
             wildcards_are_expanded, standard_streams_are_binary, the_drop_ins_work,
             a_plugin_loads_from_a_list_of_folders, a_script_writes_the_bytes_of_its_twin_in_cpp_and_those_of_linux,
             a_new_script_works_and_a_fault_in_one_is_an_error,
             an_output_that_is_held_open_stays, no_output_gets_a_reserved_name,
             an_output_goes_to_a_share_by_a_short_path_or_a_long_one,
             a_level_cannot_reach_for_a_share, watch_follows_a_save_until_ctrl_c,
             a_new_project_gives_a_rom_and_a_page_without_make):
    test()
    print(test.__name__.replace("_", " "), flush=True)
