import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from builds import core
from engine import VERSION
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import editable_files, imported_names
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.web.site import WORKER, site_files
from rig import (
    PYRAMID,
    ROOT,
    SAVE,
    command,
    files,
    line,
    sampled,
    tree,
)

BOOT = "Adafruit CircuitPython 10.0.3 on 2025-10-17; Adafruit PyGamer\r\nBoard ID:pygamer\r\n"


def run(*arguments, **options):
    result = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project."""
    skipped = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "node_modules")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=skipped)


def test_a_build_is_compiled_and_replaces_only_an_earlier_build(tmp_path, monkeypatch):
    monkeypatch.setattr("pybadge_solitaire.drive.contents.committed_folder", core)
    assert command("build", "--out", tmp_path, "--source").status == 0
    assert tree(tmp_path) == editable_files()
    assert command("build", "--out", tmp_path).status == 0
    built = tree(tmp_path)
    assert built == files() and {path for path in built if path.endswith(".py")} == {
        "code.py",
        "safemode.py",
    }
    assert all(data[:2] == b"C\6" for path, data in built.items() if path.endswith(".mpy"))
    (tmp_path / "code.py").write_text("mine")
    assert command("build", "--out", tmp_path).refused("code.py")


def test_every_library_module_that_is_imported_is_shipped():
    shipped = files(source=True)
    site = Path(find_spec("adafruit_display_text").origin).parents[1]
    names = set().union(*(imported_names(p, shipped[p]) for p in shipped if p.endswith(".py")))
    stems = [
        name.replace(".", "/") for name in names if name.startswith("adafruit_") and name.islower()
    ]
    needed = {
        stem + end
        for stem in stems
        for end in (".py", "/__init__.py")
        if (site / (stem + end)).is_file()
    }
    assert "adafruit_bitmap_font/glyph_cache.py" in needed
    assert {"lib/solitaire/linked/" + path for path in needed} <= set(shipped)


def test_the_bundle_wins_a_game_and_a_newer_one_keeps_the_save(tmp_path):
    assert command("bundle", "--out", tmp_path / "bundle.zip").status == 0
    with zipfile.ZipFile(tmp_path / "bundle.zip") as archive:
        archive.extractall(tmp_path)
    nine, ten = (tree(tmp_path / f"pybadge-solitaire/CircuitPython {v}.x") for v in (9, 10))
    with WasmBoard(nine) as board:
        driver = Driver(board.power_on()).begin(PYRAMID, 69)
        for word in line(PYRAMID, 69):
            driver.make(word)
        board.settle(probe.SAVING)
        drive = {**nine, SAVE: (board.drive / SAVE).read_bytes()}
    with WasmBoard(drive | ten) as board:
        board.power_on().settle()
        assert board.look()["won"] and board.look()["total"] == 50


@pytest.mark.parametrize("origin", ["wheel", sampled("git", taken=False)])
def test_installed_outside_the_checkout_it_plays_builds_and_installs(origin, checkout, tmp_path):
    if origin == "wheel":  # made from the source archive
        run(sys.executable, "-m", "build", "--no-isolation", "-o", "dist", checkout, cwd=tmp_path)
        (source,) = (tmp_path / "dist").glob("*.whl")
    else:
        git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
            run(*git, *step)
        source = "git+" + checkout.as_uri()
    site = tmp_path / "site"
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
    ]
    run(*pip, "--target", site, source, cwd=tmp_path)
    names = {path.name for path in site.iterdir() if path.name not in ("bin", "Scripts")}
    assert names == {"pybadge_solitaire", f"pybadge_solitaire-{VERSION}.dist-info"}

    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    where = "import pybadge_solitaire, engine; print(engine.__file__)"
    assert str(site) in run(sys.executable, "-c", where, **outside)
    (program,) = site.glob("*/pybadge-solitaire*")
    assert VERSION in run(program, "--version", **outside)
    assert "examples:" in run(program, "--help", **outside)
    played = run(program, "play", "--deal", 1, "--script", "3C+TS", "--json", **outside)
    assert json.loads(played)["left"] == 50
    run(program, "build", "--out", "plain", "--source", **outside)
    assert tree(tmp_path / "plain") == editable_files()
    run(program, "build", "--out", "drive", **outside)
    assert tree(tmp_path / "drive") == files()
    worker = "from pybadge_solitaire.web.site import *; print(site_files({})[WORKER].hex())"
    assert bytes.fromhex(run(sys.executable, "-c", worker, **outside)) == site_files({})[WORKER]
    (tmp_path / "board").mkdir()
    (tmp_path / "board/boot_out.txt").write_text(BOOT)
    run(program, "install", "board", **outside)
    assert files().items() <= tree(tmp_path / "board").items()


# Countdown: take the first three cards of the deck.
NEW_GAME = {
    "engine/countdown.py": """
from engine.position import Position

class Rules(Position):
    turned = 0

    def gains(self):
        return [0] if self.left() else []

    def legal_moves(self):
        return self.gains()

    def apply(self, move):
        self.turned += 1

    def take_back(self, move):
        self.turned -= 1

    def won(self):
        return not self.left()

    def left(self):
        return 3 - self.turned
""",
    "lib/solitaire/games/countdown.py": """
from solitaire.controls.layout import Figure, Layout
from solitaire.scene import FLUSH_LEFT, PLAIN, heap, stock

class Table(Layout):
    DEAL_LABEL = Figure(96, 0, 62, 1, FLUSH_LEFT, PLAIN)

    def piles(self):
        deck, turned = list(self.position.deck), self.position.turned
        hand = heap(deck[turned:3][::-1], 40, 20, True)
        return [stock(deck[3:], 10, 20), hand, heap(deck[:turned], 70, 20)]

    def figures(self):
        return ()

    def spots(self, legal):
        return [(self.position.deck[self.position.turned], legal)] if legal else []

    def describe(self, spot, move):
        return "Next"
""",
    "lib/solitaire/games/countdown.txt": "# Buttons\nⒶ|Take a card\n# The aim\nTake three.\n",
    "tools/pybadge_solitaire/notation/countdown.py": """
from pybadge_solitaire.notation import Notation

class Moves(Notation):
    def word(self, position, move):
        return "take"

    def picture(self, position):
        return str(position.left())
""",
}


def test_a_new_game_needs_only_its_own_files_and_one_line(checkout, tmp_path):
    for path, text in NEW_GAME.items():
        (checkout / path).write_text(text, "utf-8")
    games = checkout / "engine/games.py"
    listing = '    Listing("countdown", "Countdown", "countdown", "Rules"),\n'
    games.write_text(games.read_text("utf-8").replace("),\n)\n", f"),\n{listing})\n"), "utf-8")

    def answer(*arguments):
        main = "import sys, pybadge_solitaire.cli as cli; sys.exit(cli.main())"
        environment = {**os.environ, "PYTHONPATH": str(checkout / "tools")}
        output = run(
            sys.executable, "-c", main, *arguments, "--json", cwd=tmp_path, env=environment
        )
        return json.loads(output)

    play = ("play", "--state", "board", "--script")
    answer(*play, "START A", "--game", "countdown")  # asking for a hint that it lacks is free
    hint = answer(*play, "take take START A", "--game", "countdown", "--deal", 35)
    assert "This game has no hints" in hint["text"]
    assert "Buttons" in answer(*play, "START DOWN DOWN DOWN A")["text"]
    assert answer(*play, "undo take take")["status"] == "won"
    assert answer("stats", "--state", "board")["games"]["countdown"]["played"] == 1
