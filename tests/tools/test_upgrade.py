"""Upgrades from the released layouts, whose files are stood in for by ones that cannot run."""

import functools
import shutil

import pytest

from builds import built, quick_installs
from pybadge_solitaire.bench.memory import hand_copy_files
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive import applying, manifest
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import ENTRY_POINTS, OWN_FOLDERS, source_files, write_files
from pybadge_solitaire.drive.plan import BACKUP, Plan
from pybadge_solitaire.drive.shared_libraries import plan_withdrawal
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.sim.driver import Driver
from rig import KINDS, SAVE, command, files, sampled, tree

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
        same = files(source=path.endswith(".py")).get(path.replace("lib/", FOLDER))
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


TEXT = "lib/adafruit_display_text/"


def library(suffix, version=None):
    """The owner's whole one: of another version, or else the same source as ours."""
    paths = [TEXT + name + suffix for name in ("__init__", "label")]
    found = {path: version or stand_in(path) for path in paths}
    return found | {TEXT + "bitmap_label" + suffix: version or b"the rest"}


def backed_up(found):
    return {BACKUP + path: data for path, data in found.items() if "bitmap_label" not in path}


def only_rest(found):
    return {path: data for path, data in found.items() if "bitmap_label" in path}


def histories():
    """By name: the drive as a release and the owner left it, and the owner's library."""
    other, newer, same = library(".mpy", b"other"), library(".mpy", b"newer"), library(".py")
    plain = library(".py", b"other")
    font = {"lib/adafruit_bitmap_font/" + name: b"theirs" for name in ("bdf.mpy", "pcf.mpy")}
    font |= {"lib/adafruit_bitmap_font/__init__.py": b""}
    font |= {"lib/adafruit_bitmap_font/glyph_cache.mpy": b"theirs"}
    ours, source = old("compiled"), old("source")
    return {
        "replaced": (other | ours | backed_up(other), other),
        "source replaced": (plain | source | backed_up(plain), plain),
        "hidden": (other | source, other),
        "hiding": (plain | ours, plain),
        "same source moved aside": (only_rest(same) | ours | backed_up(same), same),
        "same source copied since": (source | same, same),
        "updated since": (ours | backed_up(other) | newer, newer),
        "with an empty __init__": (source | font, font),
    }


def shared(drive):
    return {path: data for path, data in tree(drive).items() if path.startswith("lib/adafruit")}


@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_an_owners_library_comes_out_whole_and_unmixed(drive, verb):
    for name, (before, owners) in histories().items():
        shutil.rmtree(drive)
        write_files(OWNERS | before, drive)
        result = command(verb, drive)
        assert (name, result.status, shared(drive)) == (name, 0, owners)
        assert "Warning" not in result.err


def test_taking_our_parts_back_can_be_stopped_anywhere(drive):
    for name, (before, owners) in histories().items():
        before = {p: data for p, data in before.items() if "adafruit" in p or p == manifest.PATH}
        for stop in range(len(before)):
            shutil.rmtree(drive)
            write_files(before, drive)
            applying.apply(drive, Plan(plan_withdrawal(drive).changes[:stop]))
            applying.apply(drive, plan_withdrawal(drive))
            assert (name, stop, shared(drive)) == (name, stop, owners)


@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_a_library_that_a_bundle_was_dragged_over_is_left_complete_and_named(drive, verb):
    write_files(library(".mpy", b"other") | old("compiled"), drive)
    before = {path: data for path, data in shared(drive).items() if path.startswith(TEXT)}
    assert "your lib/adafruit_display_text has files" in command(verb, drive).err
    assert shared(drive) == before


def test_no_half_library_returns_after_the_owner_has_deleted_it(drive):
    write_files(old("compiled") | backed_up(library(".mpy", b"other")), drive)
    shutil.rmtree(drive / TEXT)
    command("uninstall", drive)
    assert not list((drive / "lib").iterdir())


def test_a_build_over_an_older_one_leaves_no_empty_library(tmp_path):
    write_files(old("compiled"), tmp_path)
    assert command("build", "--out", tmp_path).status == 0
    assert [path.name for path in (tmp_path / "lib").iterdir()] == ["solitaire"]


@pytest.mark.parametrize("source", [False, True], ids=["compiled", "source"])
def test_our_parts_win_over_any_other_version(source):
    others = {path.replace(FOLDER, "lib/"): POISON for path in source_files() if "adafruit" in path}
    with WasmBoard(others | {path[4:]: POISON for path in others} | built(source)) as board:
        Driver(board.power_on()).begin(KINDS[0], 1).choose("Statistics")
        assert board.look()["screen"] == "statistics"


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


@pytest.mark.parametrize(
    ("layout", "by_hand"),
    [
        sampled(layout, by_hand, taken=layout == "compiled" and not by_hand)
        for layout in LAYOUTS
        for by_hand in (False, True)
    ],
)
def test_dragged_over_a_release_it_runs(layout, by_hand):
    with WasmBoard(old(layout) | (hand_copy_files() if by_hand else files())) as board:
        driver = Driver(board.power_on())
        for kind in KINDS:
            driver.begin(kind, 1)
        for item in ("Rules", "Statistics", "Settings", "Credits"):
            driver.choose(item)
            driver.press("START")
        driver.choose("Hint")
        board.run(100)
