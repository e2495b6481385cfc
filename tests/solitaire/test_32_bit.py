"""The compiled program, on a 32-bit interpreter with the board's heap."""

import re
from importlib.metadata import distribution

import pytest

from pybadge_solitaire.bench.budgets import MOST
from pybadge_solitaire.bench.memory import hand_copy_files
from pybadge_solitaire.bench.plays import greedy_play
from pybadge_solitaire.bench.soak import soak
from pybadge_solitaire.bench.stack import stack
from pybadge_solitaire.bench.wasm import GuestError, WasmBoard
from pybadge_solitaire.drive.compiler import compile_modules
from pybadge_solitaire.drive.contents import (
    ENTRY_POINTS,
    imported_names,
    linked_files,
    source_files,
)
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver
from rig import KINDS, Board, every_game, every_solver, files, wins


@every_game
def test_whole_games_go_as_they_do_on_cpython(kind, size):
    win = wins(kind)[0]
    with WasmBoard(files()) as small:
        drivers = [Driver(small.power_on()), Board().power_on().driver]
        careless = greedy_play(kind, 999_999)[1][: size(30, None)]
        for deal, steps in ((win.deal, win.words), (999_999, careless)):
            for driver in drivers:
                driver.begin(kind, deal)
            for step in steps:
                for driver in drivers:
                    driver.make(step) if isinstance(step, str) else driver.make_move(step)
                    driver.device.settle()
                assert drivers[0].device.look() == drivers[1].device.look()
            assert (
                small.look()["ended"] == drivers[1].device.app.session.player.game.position.stuck()
            )
            assert deal != win.deal or (small.look()["won"] and small.look()["score"] == win.score)


@every_solver
def test_following_hints_wins_book_deals(kind, size):
    with WasmBoard(files()) as board:
        driver = Driver(board.power_on()).begin()
        driver.choose("Settings")
        driver.choose("New deals")
        driver.press("START")
        for _ in range(size(1, 10)):
            driver.begin(kind)
            driver.choose("Hint")
            board.settle()
            while not board.look()["ended"]:
                assert board.look()["message"].startswith("This wins")
                driver.press("A")
                board.settle()
            assert board.look()["won"]


def test_a_soak_fits_128_kb_and_leaves_nothing_behind(size):
    """The benchmark plays 200 games; with --full so does this, and each to its end."""
    result = soak(files(), games=size(50, 200), finish_every=size(25, 1))
    assert result.games_finished >= size(15, 150)
    assert result.final_bytes <= result.settled_bytes
    assert result.resident_bytes <= MOST["resident_bytes"]


def test_a_heap_that_is_too_small_is_a_failure():
    with WasmBoard(files(), heap=70_000) as board, pytest.raises(GuestError, match="MemoryError"):
        Driver(board.power_on()).begin()


def test_the_deepest_chain_fits_the_python_stack(size):
    """Relaxed Pyramid has the deepest; the benchmark and --full try every game."""
    assert 500 < stack(size([kind_named("relaxed-pyramid")], KINDS))["stack_bytes"] <= 1536


@pytest.mark.parametrize("board", ["pybadge", "pygamer"])
def test_nothing_is_imported_that_the_firmware_lacks(board):
    stubs = distribution("circuitpython-stubs").locate_file(
        f"board_definitions/{board}/__init__.pyi"
    )
    firmware = re.search("Included modules: (.*)", stubs.read_text("utf-8"))[1].split(", ")
    firmware += ["gc", "micropython", "__future__"]  # in the core, so not listed
    shipped = files(source=True)
    for path in (path for path in shipped if path.endswith(".py")):
        # Imports that are never run, or whose failure is caught.
        guarded = rb"(?m)^(if TYPE_CHECKING:\n|try:\n(?=(?: +#.*\n)* +from typing))(( .*)?\n)+"
        code = re.sub(guarded, lambda block: block[1] + b"    pass\n", shipped[path])
        for name in {name.partition(".")[0] for name in imported_names(path, code)}:
            on_drive = {f"{name}/__init__.py", f"lib/{name}/__init__.py", f"lib/{name}.py"}
            assert name in firmware or on_drive & set(shipped), f"{path} imports {name}"


@every_game
def test_each_dropped_screen_is_really_freed(kind):
    """By the heap: whatever is visited, the table weighs what it did with the least screen."""
    visits = ("Credits", "Rules", "Statistics", "Settings", "Switch game", "Cards turned")
    with WasmBoard(files()) as board:
        driver = Driver(board.power_on()).begin(kind, 1)

        def heap_at_the_table():
            board.settle(probe.SAVING)
            return board.heap()[0]

        def after(item):
            driver.choose(item)
            board.run(300)
            showing = board.heap()[0]
            driver.press("LEFT" if item == "Hint" else "START")
            return showing, heap_at_the_table()

        items = [*visits, "Deal by number", *["Hint"] * kind.has_solver]
        fresh = heap_at_the_table()  # the first start's screen has come and gone
        for item in items:  # names stay for good, so they are met first
            after(item)
        weights = [after(item) for item in items]
        least = min(back for _, back in weights)
        assert all(back - least < 400 for _, back in weights), dict(
            zip(items, weights, strict=True)
        )
        assert fresh < least + 400


def test_a_screen_that_is_pinned_shows_in_the_heap():
    """The test above could fail: a lambda that outlives its screen holds more than it allows."""
    path, hook = "lib/solitaire/screens/credits.py", b"        super().__init__(session, 1)\n"
    sources = source_files()
    sources[path] = sources[path].replace(hook, hook + b"        session.pin = lambda: 0\n")
    linked = linked_files(sources)
    modules = [path for path in linked if path.endswith(".py") and path not in ENTRY_POINTS]
    linked |= compile_modules({path: linked.pop(path) for path in modules})
    heaps = []
    for build in (files(), linked):
        with WasmBoard(build) as board:
            driver = Driver(board.power_on()).begin(KINDS[0], 1)
            driver.choose("Credits")
            driver.press("START")
            board.settle(probe.SAVING)
            heaps.append(board.heap()[0])
    assert heaps[1] - heaps[0] > 2000


def test_the_copy_by_hand_survives_a_soak_in_128_kb(size):
    result = soak(hand_copy_files(), 128 * 1024, size(2 * len(KINDS), 200))
    assert result.games_finished >= len(KINDS)
