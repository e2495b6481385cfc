"""--folder: the game as one of several programs on a drive."""

import zipfile

import pytest

from builds import built, quick_installs
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive import folder
from pybadge_solitaire.drive.contents import (
    _key,
    _link,
    drive_files,
    linked_files,
    source_files,
    write_files,
)
from pybadge_solitaire.games.kinds import KINDS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine, Reload, Reset
from rig import ACES_HIGH, SAVE, command, save_file, tree

HOME = "apps/solitaire/"
GOLF = next(kind for kind in KINDS if kind.name == "golf")
OWNERS = {
    "boot_out.txt": b"Adafruit CircuitPython 9.2.8 on 2025-05-28\nBoard ID:pybadge\n",
    "code.py": b"import supervisor\n"
    b"supervisor.set_next_code_file('/apps/solitaire/code.py')\nsupervisor.reload()\n",
    "safemode.py": b"pass\n",
    "apps/clock/code.py": b"app = 'clock'\n",
    "engine.py": b"raise SystemExit\n",
    "lib/adafruit_display_text/label.py": b"raise SystemExit\n",
    "sprites/font.bmp": b"theirs",
}


def in_folder(files):
    return {HOME + path: data for path, data in folder.contents(files, HOME).items()}


@pytest.fixture
def drive(tmp_path, monkeypatch):
    quick_installs(monkeypatch)
    write_files(OWNERS, tmp_path)
    return tmp_path


@pytest.mark.parametrize("source", [False, True])
def test_install_and_uninstall_leave_the_owners_files(drive, source):
    install = ("install", str(drive), "--folder", "/apps/solitaire", *["--source"] * source)
    assert "/apps/solitaire/code.py" in command(*install).out
    assert tree(drive) == OWNERS | in_folder(built(source)) | {SAVE: save_file()}
    assert "up to date" in command(*install).out
    assert command("uninstall", str(drive), "--folder", "apps\\solitaire").status == 0
    assert tree(drive) == OWNERS and not (drive / HOME).exists()


@pytest.mark.parametrize(
    "path",
    ["", "/", "../x", "a//b", "E:\\x", "v1.2", "lib/x", "a/NUL", "x" * 41, "apps", "apps/clock"],
)
def test_a_bad_folder_gets_one_line(drive, path):
    result = command("install", str(drive), "--folder", path)
    assert result.status and "folder" in result.err and result.err.count("\n") == 1
    command("uninstall", str(drive), "--folder", path)
    assert tree(drive) == OWNERS


def test_build_and_bundle_hold_only_the_folder(tmp_path, monkeypatch):
    for module in ("build", "bundle"):
        monkeypatch.setattr(f"pybadge_solitaire.commands.{module}.drive_files", lambda **_: built())
    command("build", "--out", str(tmp_path / "out"), "--folder", HOME)
    assert tree(tmp_path / "out") == in_folder(built())
    command("bundle", "--out", str(tmp_path / "a.zip"), "--folder", HOME)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert b"/apps/solitaire/code.py" in archive.read("pybadge-solitaire/README.txt")
        paths = {name.partition("9.x/")[2] for name in archive.namelist()} - {""}
    assert paths == set(in_folder(built()))


@pytest.mark.parametrize("source", [False, True])
def test_a_folder_too_long_to_import_from_is_refused(drive, source):
    most = 40
    install = ("install", str(drive), *["--source"] * source, "--folder")
    result = command(*install, "x" * (most + 1))
    assert result.status and f"longer than {most} characters" in result.err
    assert tree(drive) == OWNERS
    assert command(*install, "x" * most).status == 0


def launched(machine, start):
    with pytest.raises(Reload):  # the launcher's
        start()
    return Driver(machine.reload())


@pytest.mark.parametrize(("linked", "version"), [(False, (9, 2, 0)), (True, (10, 2, 1))])
def test_launch_play_quit_and_resume(linked, version):
    game = linked_files(source_files()) if linked else drive_files(source=True)
    machine = Machine(OWNERS | in_folder(game), seed=1)
    machine.version = version
    driver = launched(machine, machine.power_on).begin(GOLF, 1)
    for turn in (1, 2):
        machine.run(10_000)
        driver.press("B")
        machine.run(10_000)
        assert machine.app.saver.file and not machine.app.saver.trouble
        driver.press("B")
        machine.settle()
        moves = machine.look()["moves"]
        driver.choose("Rules")
        driver.press("B")
        assert machine.look()["items"][8:] == ["Quit"]
        driver.press("START")
        driver.press("SELECT")  # not yet saved as Quit is chosen
        with pytest.raises(Reload):
            driver.choose("Quit")
        with pytest.raises(Reset):  # which, unlike a reload, does not close the save file
            machine.app.close()  # as code.py's own loop does
        machine.set_button("A", False)
        driver = launched(machine, machine.power_on).begin()
        assert not machine.drive.writable
        assert machine.look()["moves"] == moves[:-1] and len(moves) == turn + 1
    outside = {path for path in machine.drive.entries if not path.startswith(HOME)}
    assert outside == {*OWNERS, "solitaire.sav"}
    assert {path: machine.drive.contents(path) for path in OWNERS} == OWNERS


def test_an_edited_table_opens_from_the_longest_folder():
    source = source_files()
    # What --source installs, but not compiled, since the simulator cannot load an .mpy.
    game = built(source=True) | source | _link(_key(source))
    game["lib/solitaire/games/aces_high.py"] += b"Table.IS_EDITED = True\n"

    home = "x" * folder.longest(built(source=True))
    machine = Machine({f"{home}/{path}": data for path, data in game.items()})
    Driver(machine.power_on(program=f"/{home}/code.py")).begin(ACES_HIGH, 1)
    assert machine.app.director.table.layout.IS_EDITED


def test_an_edit_in_the_folder_runs_on_the_32_bit_interpreter():
    files = in_folder(built(source=True))
    files[HOME + "engine/golf.py"] += b"\n# edited\n"
    # As a launcher on CircuitPython 10 may: a working directory, and a bare name.
    files["code.py"] = b"import os\nos.chdir('/apps/solitaire')\n" + files[HOME + "code.py"]
    with WasmBoard(files) as board:
        driver = Driver(board.power_on()).begin(GOLF, 1)
        driver.press("B")
        driver.press("START")
        seen = board.look()
        assert len(seen["moves"]) == 1 and seen["items"][-1] == "Quit"
        assert any(HOME + "engine/golf.py" in path for path in board.imports)
