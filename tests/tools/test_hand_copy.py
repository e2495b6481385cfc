"""The README's copy by hand, which runs the compiled program that the checkout keeps."""

import sys
from unittest.mock import Mock

import pytest

from builds import built, core, quick_installs
from pybadge_solitaire.bench.memory import edited, hand_copy_files
from pybadge_solitaire.bench.wasm import HEAP, WasmBoard
from pybadge_solitaire.commands import link
from pybadge_solitaire.drive import contents, sources_list
from pybadge_solitaire.drive.contents import write_files
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.sim.driver import Driver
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


def first_screen(drive, heap=HEAP):
    with WasmBoard(drive, heap) as board:
        board.power_on().settle()
        return board.look()["screen"], {path for step in board.steps for path in step.imports}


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
    board = Board(dict.fromkeys(ours) | owners | {FOLDER + "lines.txt": b""}).restart()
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
        with WasmBoard(drive, 2 * HEAP) as board:
            driver = Driver(board.power_on(metered=True)).begin(KINDS[KINDS[0] is kind], 1)
            board.steps.clear()
            driver.begin(kind, 1)
            loaded = {path.removeprefix(FOLDER) for step in board.steps for path in step.imports}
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
    with WasmBoard(drive, 2 * HEAP) as board:  # this interpreter cannot collect while it compiles
        Driver(board.power_on()).begin(KINDS[0], 1).choose("Deal by number")
        assert board.look()["screen"] == "deal_number"


def test_source_warns_of_a_change_that_the_core_lacks(tmp_path, monkeypatch):
    listing = core()[sources_list.PATH].replace(b"engine/game.py core ", b"engine/game.py core 1")
    monkeypatch.setattr(contents, "committed_folder", lambda: core() | {sources_list.PATH: listing})
    assert (
        "engine/game.py is not compiled in" in command("build", "--source", "--out", tmp_path).err
    )


@pytest.mark.parametrize("verb", ["install", "install --source", "uninstall"])
def test_nothing_of_it_is_left_or_backed_up(verb, tmp_path, monkeypatch):
    quick_installs(monkeypatch)
    owners = {"boot_out.txt": b"CircuitPython 9.2.7\nBoard ID:pybadge\n"}
    ours = {p: data for p, data in hand_copy_files().items() if not p.startswith("lib/adafruit_")}
    write_files(owners | ours, tmp_path)
    assert command(*verb.split(), tmp_path).status == 0
    wanted = {} if verb == "uninstall" else built("source" in verb) | {SAVE: save_file()}
    assert tree(tmp_path) == owners | wanted
