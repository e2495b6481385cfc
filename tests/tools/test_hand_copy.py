"""The README's copy by hand, which runs the compiled program that the checkout keeps."""

import pytest

from pybadge_solitaire.bench.memory import hand_copy_files
from pybadge_solitaire.bench.wasm import HEAP, WasmBoard
from pybadge_solitaire.commands import link
from pybadge_solitaire.drive.contents import write_files
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.sim.driver import Driver
from rig import KINDS, ROOT, command, files, tree

POISON = b"raise SystemExit(1)"


def compiled():
    return {p.removeprefix(FOLDER): data for p, data in files().items() if p.startswith(FOLDER)}


def test_the_linked_folder_is_up_to_date():
    is_fresh = tree(ROOT / FOLDER) == compiled()
    assert is_fresh, f"{FOLDER} is stale: run `python3 tools/run.py link`"


def test_link_rewrites_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "checkout", lambda: tmp_path)
    write_files({FOLDER + "gone.mpy": b"old", FOLDER + "resident.mpy": b"old"}, tmp_path)
    assert command("link").status == 0 and tree(tmp_path / FOLDER) == compiled()


@pytest.mark.parametrize("linked", [True, False])
def test_it_runs_the_linked_folder_or_else_the_source(linked):
    drive = hand_copy_files() | {"resident.py": POISON}
    if linked:
        drive["lib/solitaire/loop/app.py"] = POISON
    else:
        drive = {path: data for path, data in drive.items() if not path.startswith(FOLDER)}
    with WasmBoard(drive, HEAP if linked else 8 * HEAP) as board:
        Driver(board.power_on()).begin(KINDS[0], 1)
        assert board.look()["screen"] == "table"


def test_a_source_build_neither_has_the_folder_nor_looks_for_it():
    source = files(source=True)
    assert b"linked" not in source["code.py"] and not any(p.startswith(FOLDER) for p in source)


@pytest.mark.parametrize("verb", ["install", "install --source", "uninstall"])
def test_nothing_of_it_is_left_or_backed_up(verb, tmp_path, monkeypatch):
    monkeypatch.setattr("os.sync", lambda: None, raising=False)
    monkeypatch.setattr("os.fsync", lambda file: None)
    owners = {"boot_out.txt": b"CircuitPython 9.2.7\nBoard ID:pybadge\n"}
    ours = {p: data for p, data in hand_copy_files().items() if not p.startswith("lib/adafruit_")}
    write_files(owners | ours, tmp_path)
    assert command(*verb.split(), tmp_path).status == 0
    wanted = {} if verb == "uninstall" else files(source="source" in verb)
    assert tree(tmp_path) == owners | wanted
