"""Upgrades from an older version, whose files are stood in for by ones that cannot run."""

import functools

import pytest

from builds import built, quick_installs
from pybadge_solitaire.bench.memory import hand_copy_files
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import source_files, write_files
from pybadge_solitaire.drive.plan import BACKUP
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.sim.driver import Driver
from rig import KINDS, SAVE, command, files, sampled, tree

LAYOUTS = ("compiled", "source", "hand copy")
POISON = b"raise SystemExit('a stale module was loaded')\n"
OWNERS = {"boot_out.txt": b"CircuitPython 9.2.7\nBoard ID:pybadge\n", SAVE: b"my game"}


@functools.cache
def old(layout):
    """Some of its files are still in this version, and some are gone."""
    engine = dict.fromkeys(["engine/golf.py", "engine/klondike_dead_end.py"], POISON)
    units = ["resident.py", "klondike_dead_end.py", "solvers_klondike.py"]
    found = compile_modules({FOLDER + name: POISON for name in units})
    found |= compile_modules(engine) if layout == "compiled" else engine
    found |= {"code.py": b'"""pybadge-solitaire: old."""\n', "sprites/gone.bmp": b"stale"}
    found |= {FOLDER + "sources.txt": b""}
    if layout == "hand copy":
        return found | dict.fromkeys(["engine/solvers/golf.py", "lib/solitaire/gone.py"], POISON)
    return found | {manifest.PATH: manifest.listing(found)}


@pytest.fixture
def drive(tmp_path, monkeypatch):
    quick_installs(monkeypatch)
    write_files(OWNERS, tmp_path)
    return tmp_path


@pytest.mark.parametrize("layout", ["compiled", "source"])
@pytest.mark.parametrize("verb", ["install", "install --source", "uninstall"])
def test_nothing_that_an_older_version_listed_is_left_or_backed_up(drive, layout, verb):
    write_files(old(layout), drive)
    result = command(*verb.split(), drive)
    assert result.status == 0 and "Warning" not in result.err
    assert tree(drive) == OWNERS | ({} if verb == "uninstall" else built("source" in verb))


def test_an_edited_file_that_has_since_moved_is_kept(drive):
    write_files(old("source") | {"engine/klondike_dead_end.py": b"mine"}, drive)
    command("install", drive)
    assert tree(drive) == OWNERS | files() | {
        f"{BACKUP}engine/klondike_dead_end.py.1.kept": b"mine"
    }


def test_any_source_of_an_older_copy_by_hand_might_be_an_edit_and_is_kept(drive):
    sources = {path: path.encode() for path in old("hand copy") if path.endswith(".py")}
    write_files(old("hand copy") | sources, drive)
    assert command("install", drive).status == 0 and files().items() <= tree(drive).items()
    assert set(sources.values()) <= set(tree(drive).values())


@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_a_shared_library_is_left_alone_even_if_it_is_listed(drive, verb):
    label = "lib/adafruit_display_text/label.py"
    shared = {label: b"Adafruit's", BACKUP + label: b"another version"}
    listing = old("source")[manifest.PATH] + manifest.listing({label: shared[label]})
    write_files(old("source") | shared | {manifest.PATH: listing}, drive)
    assert command(verb, drive).status == 0 and shared.items() <= tree(drive).items()


def test_a_build_over_an_older_one_leaves_nothing_of_it(tmp_path):
    write_files(old("compiled"), tmp_path)
    assert command("build", "--out", tmp_path).status == 0 and tree(tmp_path) == files()


@pytest.mark.parametrize("source", [False, True], ids=["compiled", "source"])
def test_our_parts_win_over_any_other_version(source):
    others = {path.replace(FOLDER, "lib/"): POISON for path in source_files() if "adafruit" in path}
    with WasmBoard(others | {path[4:]: POISON for path in others} | built(source)) as board:
        Driver(board.power_on()).begin(KINDS[0], 1).choose("Statistics")
        assert board.look()["screen"] == "statistics"


@pytest.mark.parametrize(
    ("layout", "by_hand"),
    [
        sampled(layout, by_hand, taken=layout == "compiled" and not by_hand)
        for layout in LAYOUTS
        for by_hand in (False, True)
    ],
)
def test_dragged_over_an_older_version_it_runs(layout, by_hand):
    with WasmBoard(old(layout) | (hand_copy_files() if by_hand else files())) as board:
        driver = Driver(board.power_on())
        for kind in KINDS:
            driver.begin(kind, 1)
        for item in ("Rules", "Statistics", "Settings", "Credits"):
            driver.choose(item)
            driver.press("START")
        driver.choose("Hint")
        board.run(100)
