"""Upgrades from the released layouts, whose files are stood in for by ones that cannot run."""

import functools

import pytest

from builds import built, quick_installs
from pybadge_solitaire.bench.memory import hand_copy_files
from pybadge_solitaire.bench.wasm import HEAP, WasmBoard
from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import ENTRY_POINTS, OWN_FOLDERS, source_files, write_files
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.sim.driver import Driver
from rig import KINDS, SAVE, command, files, tree

RELEASED = manifest.released()
LAYOUTS = ("compiled", "source", "hand copy")
POISON = b"raise SystemExit('a stale module was loaded')\n"
OWNERS = {"boot_out.txt": b"CircuitPython 9.2.7\nBoard ID:pybadge\n", SAVE: b"my game"}


@functools.cache
def compiled(code):
    return compile_modules({"stale.py": code})["stale.mpy"]


def stand_in(path):
    if not path.endswith((".py", ".mpy")):
        return b"stale"
    if path.startswith("lib/adafruit"):  # pinned, so the same then as now
        same = files(source=path.endswith(".py")).get(path)
        if same is not None:
            return same
    # The released packages under lib were bare docstrings, and harmless to load.
    code = b"'stale'\n" if path.startswith("lib/") and "/__init__." in path else POISON
    return compiled(code) if path.endswith(".mpy") else code


def old(layout):
    other_form = ".py" if layout == "compiled" else ".mpy"
    paths = [path for path in RELEASED if path in ENTRY_POINTS or not path.endswith(other_form)]
    if layout == "hand copy":
        paths += [path for path in RELEASED if path.startswith(FOLDER)]
        return {p: stand_in(p) for p in paths if p in ENTRY_POINTS or p.startswith(OWN_FOLDERS)}
    found = {path: stand_in(path) for path in paths if not path.startswith("sprites/src/")}
    return {**found, manifest.PATH: manifest.listing(found)}


@pytest.fixture
def drive(tmp_path, monkeypatch):
    checksums = {path: {manifest.checksum(stand_in(path))} for path in RELEASED}
    monkeypatch.setattr(manifest, "released", lambda: {p: set(c) for p, c in checksums.items()})
    quick_installs(monkeypatch)
    write_files(OWNERS, tmp_path)
    return tmp_path


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("state", ["as it was", "list lost", "dragged over"])
@pytest.mark.parametrize("verb", ["install", "install --source", "uninstall"])
def test_nothing_of_a_release_is_left_or_backed_up(drive, layout, state, verb):
    write_files(old(layout) | (files() if state == "dragged over" else {}), drive)
    if state == "list lost":
        (drive / manifest.PATH).unlink(missing_ok=True)
    result = command(*verb.split(), drive)
    assert result.status == 0 and "Warning" not in result.err
    assert tree(drive) == OWNERS | ({} if verb == "uninstall" else built("source" in verb))


def test_an_edited_file_that_has_since_moved_is_kept(drive):
    write_files(old("hand copy") | {"lib/solitaire/hardware.py": b"my pins"}, drive)
    command("install", drive)
    kept = {"solitaire-backup/lib/solitaire/hardware.py.1.kept": b"my pins"}
    assert tree(drive) == OWNERS | files() | kept


def test_our_files_that_a_release_backed_up_are_not_restored(drive):
    write_files({"solitaire-backup/engine/game.mpy": stand_in("engine/game.mpy")}, drive)
    command("uninstall", drive)
    assert tree(drive) == OWNERS


def test_no_released_module_shares_a_name_with_a_package_nor_the_reverse():
    """Dragging deletes nothing, and one of the two would hide the other."""
    paths = {*RELEASED, *files(), *source_files()}
    modules = {path.rpartition(".")[0] for path in paths if path.endswith((".py", ".mpy"))}
    assert not modules & {path.rpartition("/")[0] for path in paths}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("by_hand", [False, True], ids=["bundle", "by hand"])
def test_dragged_over_a_release_it_runs(layout, by_hand):
    # Beside a release's --source libraries, the board compiles those, and in one step.
    heap = 8 * HEAP if layout == "source" else HEAP
    with WasmBoard(old(layout) | (hand_copy_files() if by_hand else files()), heap) as board:
        driver = Driver(board.power_on())
        for kind in KINDS:
            driver.begin(kind, 1)
        for item in ("Rules", "Statistics", "Settings", "Credits"):
            driver.choose(item)
            driver.press("START")
        driver.choose("Hint")
        board.run(100)
