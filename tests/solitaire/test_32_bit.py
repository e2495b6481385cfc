"""The compiled program, on a 32-bit interpreter with the board's heap."""

import random
import re
from importlib.metadata import distribution

import pytest

from pybadge_solitaire.bench import measure
from pybadge_solitaire.bench.plays import greedy_play, tour, winning_plays
from pybadge_solitaire.bench.wasm import GuestError, WasmBoard
from pybadge_solitaire.drive.contents import imported_names
from pybadge_solitaire.sim.driver import Driver
from rig import BOTH, LINES, Board, files


@pytest.mark.parametrize("kind", BOTH)
def test_whole_games_go_as_they_do_on_cpython(kind):
    win = next(win for win in LINES if win.kind == kind)
    with WasmBoard(files()) as small:
        drivers = [Driver(small.power_on()), Board().power_on().driver]
        for deal, steps in ((win.deal, win.words), (999_999, greedy_play(kind, 999_999)[1])):
            for driver in drivers:
                driver.begin(kind, deal)
            for step in steps:
                for driver in drivers:
                    driver.make(step) if isinstance(step, str) else driver.make_move(step)
                    driver.device.settle()
                assert drivers[0].device.look() == drivers[1].device.look()
            assert small.look()["ended"]
            assert deal != win.deal or (small.look()["won"] and small.look()["score"] == win.score)


@pytest.mark.parametrize("kind", BOTH)
def test_following_hints_wins_book_deals(kind, size):
    with WasmBoard(files()) as board:
        driver = Driver(board.power_on()).begin()
        driver.choose("Settings")
        driver.choose("Winnable deals only")
        driver.press("START")
        for _ in range(size(1, 10)):
            driver.begin(kind)
            while not board.look()["ended"]:
                driver.choose("Hint")
                board.settle()
                assert board.look()["message"].startswith("This wins")
                driver.press("A")
                board.settle()
            assert board.look()["won"]


def test_200_games_fit_128_kb_and_leave_nothing_behind(size):
    """One game in five is played to its end; with --full, all are."""
    chance = random.Random(1)
    wins = {kind: winning_plays(kind, 1)[0] for kind in BOTH}
    with WasmBoard(files()) as board:
        driver = Driver(board.power_on())

        def heap_on_a_standard_table():
            driver.begin(BOTH[0], 1).choose("Reset score")
            driver.press("RIGHT")
            driver.press("A")
            board.settle(2)
            return board.heap()[0]

        for number in range(200):
            kind = BOTH[number // 2 % 2]
            deal, moves = (
                wins[kind] if number % 25 == 0 or number == 2 else greedy_play(kind, number)
            )
            whole = number < 10 or number % size(5, 1) == 0
            moves = moves if whole else moves[: chance.randrange(2, 8)]
            driver.begin(kind, deal).play(moves[:-1])
            driver.choose("Hint")
            board.run(chance.choice((100, 400)))
            driver.press("LEFT")
            driver.make_move(None)
            driver.choose("Redo")
            driver.make_move(moves[-1])
            if number % 50 in (1, 3):
                assert len(list(tour(driver))) > 20
            if number == 9:
                after_ten = heap_on_a_standard_table()
        assert heap_on_a_standard_table() <= after_ten
        assert board.heap()[1] <= measure.MOST["resident_bytes"]


def test_a_heap_that_is_too_small_is_a_failure():
    with WasmBoard(files(), heap=70_000) as board, pytest.raises(GuestError, match="MemoryError"):
        Driver(board.power_on()).begin()


def test_the_deepest_chain_fits_the_python_stack():
    assert 500 < measure.stack()["stack_bytes"] <= 1536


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
