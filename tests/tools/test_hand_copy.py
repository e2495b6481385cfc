"""The README's copy by hand, which runs the compiled program that the checkout keeps."""

import re
import shutil
import sys
from unittest.mock import Mock

import pytest

from builds import built, core, quick_installs
from pybadge_solitaire.bench.memory import edited, hand_copy_files
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.commands import link
from pybadge_solitaire.drive import contents, sources_list
from pybadge_solitaire.drive.contents import write_files
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine
from rig import KINDS, ROOT, SAVE, Board, case_name, command, files, sampled, save_file, tree
from solitaire.loop import tracing

POISON = b"raise SystemExit(1)"


def compiled():
    return {p.removeprefix(FOLDER): data for p, data in core().items()}


def test_the_linked_folder_is_up_to_date():
    is_fresh = tree(ROOT / FOLDER) == compiled()
    assert is_fresh, f"{FOLDER} is stale: run `python3 tools/run.py link`"


def test_link_rewrites_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "checkout", lambda: tmp_path)
    write_files({FOLDER + "engine/gone.mpy": b"old", FOLDER + "resident.mpy": b"old"}, tmp_path)
    assert command("link").status == 0 and tree(tmp_path / FOLDER) == compiled()


def first_screen(drive):
    with WasmBoard(drive) as board:
        board.power_on().settle()
        return board.look()["screen"], set(board.imports)


def test_it_runs_compiled_whatever_its_line_ends():
    drive = hand_copy_files() | {"resident.py": POISON}
    windows = {p: data.replace(b"\n", b"\r\n") for p, data in drive.items() if p.endswith(".py")}
    for copy in (drive, drive | windows):
        screen, loaded = first_screen(copy)
        assert screen == "welcome" and {path for path in loaded if path[-3:] == ".py"} == {
            "code.py"
        }


def test_the_checkout_keeps_none_of_adafruits_files():
    assert not [path for path in core() if "adafruit" in path]


@pytest.mark.parametrize("place", ["lib/", ""])
@pytest.mark.parametrize("lacking", [None, "grid_layout.py"])
def test_the_owners_libraries_are_used_and_half_of_one_is_missing(place, lacking):
    ours = {path: data for path, data in files(source=True).items() if "adafruit" in path}
    owners = {
        path.replace(FOLDER, place): data
        for path, data in ours.items()
        if path.rpartition("/")[2] != lacking
    }
    board = Board(dict.fromkeys(ours) | owners | {FOLDER + "sources.txt": b""}).restart()
    assert board.screen == ("notice" if lacking else "welcome")
    assert board.shows("adafruit_displayio_layout") == bool(lacking)
    assert not board.shows("adafruit_display_text")


def test_a_change_to_the_core_is_noticed():
    drive = hand_copy_files()
    drive["engine/game.py"] = drive["engine/game.py"].swapcase()  # the size stays
    screen, loaded = first_screen(drive)
    assert screen == "notice" and "engine/game.py" not in loaded


@pytest.mark.parametrize("by_hand", [True, False], ids=["by hand", "--source"])
def test_a_change_to_a_game_takes_effect(by_hand):
    drive = hand_copy_files() if by_hand else dict(built(source=True))
    drive[f"engine/{KINDS[0].module}.py"] += b"Rules.score = lambda self: 77\n"
    with WasmBoard(drive) as board:
        Driver(board.power_on()).begin(KINDS[0], 1)
        assert board.look()["score"] == 77


@pytest.mark.parametrize(
    "kind", [sampled(kind, taken=kind.name == "klondike") for kind in KINDS], ids=case_name
)
def test_an_edited_game_loads_no_more_units_than_a_compiled_one(kind):
    def units(drive):
        with WasmBoard(drive) as board:
            driver = Driver(board.power_on()).begin(KINDS[KINDS[0] is kind], 1)
            board.imports.clear()
            driver.begin(kind, 1)
            loaded = {path.removeprefix(FOLDER) for path in board.imports}
            return {path for path in loaded if "/" not in path}

    drive = built(source=True)
    compiled = units(drive)
    assert compiled and units(edited(drive, sources_list.games(drive))) <= compiled


@pytest.mark.parametrize(
    ("caller", "place"),
    [
        ("/lib/solitaire/games/golf.py", "lib/solitaire/games/golf.py, line 84"),
        ("/engine/golf.py", "engine/golf.py, line 84"),
        ("games_golf", "lib/solitaire/scene.py, line 76"),
    ],
)
def test_an_error_in_the_core_is_put_down_to_the_edited_file_that_called_it(
    caller, place, tmp_path, monkeypatch
):
    console = f'  File "{caller}", line 84, in piles\n  File "resident", line 2, in column\n'
    (tmp_path / "lines.txt").write_text("resident 1 lib/solitaire/scene.py 75 76\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tracing, "traceback", Mock(format_exception=lambda error: [console]))
    assert tracing.where(TypeError()) == place


def test_source_needs_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "committed_folder", core)
    core()
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    result = command("build", "--source", "--out", tmp_path)
    drive = tree(tmp_path)
    assert result.status == 0 and "libraries go as source" in result.err
    assert all(path.startswith(FOLDER) for path in drive if path.endswith(".mpy"))
    for kind in KINDS:
        for path in (f"engine/{kind.module}.py", f"lib/solitaire/games/{kind.module}.py"):
            assert drive[path] == (ROOT / path).read_bytes()
    monkeypatch.undo()
    with WasmBoard(drive) as board:
        Driver(board.power_on()).begin(KINDS[0], 1).choose("Deal by number")
        assert board.look()["screen"] == "deal_number"


@pytest.mark.parametrize(
    ("path", "row"),
    [
        ("engine/game.py", rb"\g<path> core 1 1\n"),
        ("lib/solitaire/games/golf.py", b""),
    ],
    ids=["a change to the core", "a new game"],
)
def test_source_before_link_leaves_nothing_out(path, row, tmp_path, monkeypatch):
    listing = re.sub(rb"(?m)^(?P<path>%s) .*\n" % path.encode(), row, core()[sources_list.PATH])
    monkeypatch.setattr(contents, "committed_folder", lambda: {sources_list.PATH: listing})
    result = command("build", "--source", "--out", tmp_path)
    assert (result.status, result.err) == (0, "") and tree(tmp_path) == built(source=True)
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    assert command("build", "--source", "--out", tmp_path).refused(path, "--mpy-cross")


OWNERS = {"boot_out.txt": b"CircuitPython 9.2.7\nBoard ID:pybadge\n", "sprites/mine.bmp": b"mine"}


@pytest.fixture
def copied(tmp_path, monkeypatch):
    """Just as the README says, from a checkout that Python has run in."""
    quick_installs(monkeypatch)
    for name in ("lib", "engine", "sprites"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("code.py", "safemode.py"):
        shutil.copy(ROOT / name, tmp_path)
    write_files(OWNERS | {"engine/__pycache__/golf.cpython-311.pyc": b"cache"}, tmp_path)
    return tmp_path


@pytest.mark.parametrize("verb", ["install", "install --source", "uninstall"])
def test_nothing_of_it_is_left_or_backed_up(verb, copied):
    result = command(*verb.split(), copied)
    assert result.status == 0 and "Warning" not in result.err
    wanted = {} if verb == "uninstall" else built("source" in verb) | {SAVE: save_file()}
    assert tree(copied) == OWNERS | wanted
    assert not (copied / "lib/solitaire/pointer").exists()


EDITS = dict.fromkeys(
    (
        "engine/golf.py",
        "engine/solvers/golf/solver.py",
        "sprites/themes.txt",
        "lib/solitaire/games/golf.txt",
        "lib/solitaire/pointer/pointer.py",
    ),
    b"edited",
)


def test_uninstall_names_each_edited_or_added_file_that_it_leaves(copied):
    left = EDITS | {"lib/solitaire/games/mine.py": b"added"}
    write_files(left, copied)
    warnings = command("uninstall", copied).err.splitlines()[1:]
    assert sorted(warning.split()[1] for warning in warnings) == sorted(left)
    assert tree(copied) == OWNERS | left


def test_install_keeps_each_edited_file_as_an_edit(copied):
    write_files(EDITS, copied)
    command("install", copied)
    command("uninstall", copied)
    assert tree(copied) == OWNERS | {f"solitaire-backup/{p}.1.kept": b"edited" for p in EDITS}


def test_a_mistaken_import_in_an_edit_is_named_with_its_line():
    sources = contents.source_files()
    drive = sources | contents._link(contents._key(sources))  # the simulator loads no .mpy
    path = f"engine/{KINDS[0].module}.py"
    drive[path] = b"\nfrom engine.cards import rnak\n" + drive[path]
    machine = Machine(drive)
    machine.crashes_are_fatal = False
    machine.power_on().run(500)
    words = " ".join(machine.text())
    assert "rnak" in words and f"{path}, line 2" in words
