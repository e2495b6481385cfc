"""The compiled program, on a 32-bit interpreter."""

import random
import re
from importlib.metadata import distribution

import pytest

from builds import built
from pybadge_solitaire.bench.budgets import LIMITS, RESIDENT_LIMIT
from pybadge_solitaire.bench.memory import edited, hand_copy_files
from pybadge_solitaire.bench.plays import greedy_play, hardest_deal, short_round, tour
from pybadge_solitaire.bench.soak import soak
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import (
    compiled,
    editable_files,
    imported_names,
    linked_files,
    source_files,
)
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.guest import probe
from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.units import CORE
from pybadge_solitaire.sim.boards import BUTTONS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine
from rig import (
    KINDS,
    PYRAMID,
    SAVE,
    Board,
    case_name,
    every_game_in_full,
    files,
    grades,
    sampled,
    save_file,
    saved,
    sealed,
    wins,
)

KLONDIKE = kind_named("klondike")


@every_game_in_full("pyramid", "golf")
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
        assert small.heap()[1] <= RESIDENT_LIMIT


@pytest.mark.parametrize(
    "kind",
    [sampled(k, taken=k in (PYRAMID, KLONDIKE)) for k in KINDS if grades(k)],
    ids=case_name,
)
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
        assert board.heap()[1] <= RESIDENT_LIMIT


def test_a_soak_is_in_budget_and_leaves_nothing_behind(size):
    """With --full, 200 games of every kind, each as far as the soak's player can take it.

    That is to its end, but for 4 that go round the stock, and 61 (45 of Spider) that only shuffle.
    """
    kinds = size([PYRAMID, KLONDIKE], KINDS)
    result = soak(files(), games=size(10, 200), finish_every=size(25, 1), kinds=kinds)
    assert result.games_finished >= size(6, 200 - 4 - 16 - 45)
    assert result.final_bytes <= result.settled_bytes
    assert result.resident_bytes <= RESIDENT_LIMIT


def test_resident_memory_is_in_budget_once_every_game_and_screen_has_left_its_names():
    with WasmBoard(files()) as board:
        driver = Driver(board.power_on()).begin()
        list(short_round(driver))
        for kind in KINDS:
            driver.begin(kind, hardest_deal(kind)).choose("Hint")
            board.run(400)
            driver.press("LEFT")
        driver.begin(KLONDIKE, 1).play(greedy_play(KLONDIKE, 1)[1][:8])
        list(tour(driver))
        assert board.heap()[1] <= RESIDENT_LIMIT


@pytest.mark.parametrize("board", ["pybadge", "pygamer"])
def test_nothing_is_imported_that_the_firmware_lacks(board):
    stubs = distribution("circuitpython-stubs").locate_file(
        f"board_definitions/{board}/__init__.pyi"
    )
    firmware = re.search("Included modules: (.*)", stubs.read_text("utf-8"))[1].split(", ")
    firmware += ["gc", "micropython", "__future__"]  # in the core, so not listed
    shipped = files(source=True)
    firmware.append(CORE)  # code.py takes it from the compiled build, where there is one
    for path in (path for path in shipped if path.endswith(".py")):
        # Imports that are never run, or whose failure is caught.
        guarded = rb"(?m)^(if TYPE_CHECKING:\n|try:\n(?=(?: +#.*\n)* +from typing))(( .*)?\n)+"
        code = re.sub(guarded, lambda block: block[1] + b"    pass\n", shipped[path])
        for name in {name.partition(".")[0] for name in imported_names(path, code)}:
            on_drive = {
                place + name + end
                for place in ("", "lib/", FOLDER)
                for end in ("/__init__.py", ".py")
            }
            assert name in firmware or on_drive & set(shipped), f"{path} imports {name}"


@every_game_in_full("pyramid", "freecell")
def test_each_dropped_screen_is_really_freed(kind):
    """By the heap: whatever is visited, the table weighs what it did with the least screen."""
    visits = ("Credits", "Rules", "Statistics", "Settings", "Switch game")
    visits += ("Cards turned",) * (kind == PYRAMID)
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
        assert board.heap()[1] <= RESIDENT_LIMIT


def test_a_stall_keeps_none_of_the_search_that_found_it():
    with WasmBoard(files()) as board:
        driver = Driver(board.power_on()).begin(KLONDIKE, 2)
        for _ in range(24):
            driver.make("turn")
        board.settle(probe.SAVING)
        before = board.heap()[0]
        driver.make("redeal")
        assert any("stalling" in path for path in board.imports)
        assert 0 < board.heap()[0] - before < 1500


@pytest.mark.full
def test_a_screen_that_is_pinned_shows_in_the_heap():
    """The test above could fail: a lambda that outlives its screen holds more than it allows."""
    pin = b"\nimport board\nboard.pin = lambda: View\n"
    sources = source_files()
    sources["lib/solitaire/screens/credits.py"] += pin
    linked = compiled(linked_files(sources))
    heaps = []
    for build in (files(), linked):
        with WasmBoard(build) as board:
            driver = Driver(board.power_on()).begin(KINDS[0], 1)
            driver.choose("Credits")
            driver.press("START")
            board.settle(probe.SAVING)
            heaps.append(board.heap()[0])
    assert heaps[1] - heaps[0] > 400


@pytest.mark.full  # `bench --short` also soaks them
@pytest.mark.parametrize("by_hand", [True, False], ids=["by hand", "--source, edited"])
def test_the_other_ways_of_installing_survive_a_soak(by_hand, size):
    longest = ("engine/klondike.py", "lib/solitaire/games/klondike.py")
    drive = hand_copy_files() if by_hand else edited(built(source=True), longest)
    result = soak(drive, games=size(2, 200), kinds=size([KLONDIKE], KINDS))
    assert result.games_finished >= size(2, 50)
    if by_hand:  # an edited game has only an aim, which `bench` reports
        assert result.resident_bytes <= LIMITS["hand_copy_resident_bytes"]


def test_the_same_presses_give_the_same_screens_and_saves_linked_or_not(size):
    chance = random.Random(1)
    boards = [Machine(each, seed=1) for each in (files(source=True), linked_files(source_files()))]
    drivers = [Driver(board.power_on()) for board in boards]

    def compare():
        source, linked = boards
        assert source.look() == linked.look() and source.text() == linked.text()
        assert source.image().tobytes() == linked.image().tobytes()

    for kind in KINDS:
        for driver in drivers:
            driver.begin(kind, 3).choose("Hint")
            driver.device.run(200)
        for _ in range(size(8, 300)):
            button = chance.choice((*BUTTONS, "A", "A"))
            for driver in drivers:
                driver.press(button)
                driver.device.run(300)
            compare()
        for driver in drivers:  # the next game can only be begun from a table
            while driver.device.look()["screen"] != "table":
                driver.press("B")
    for _ in zip(*(tour(driver.begin(KINDS[0], 1)) for driver in drivers), strict=True):
        compare()
    source, linked = ((board.settle(probe.SAVING), board.drive.contents(SAVE)) for board in boards)
    assert source == linked and source[1].strip(b"\xff")
    assert "resident" in boards[1].interpreter.modules


def test_a_source_drive_that_has_a_save_starts():
    save = {SAVE: save_file(sealed(saved(KLONDIKE, 1, "turn " * 9), 1))}
    with WasmBoard(editable_files() | save) as board:
        board.power_on().settle()
        assert len(board.look()["moves"]) == 9
