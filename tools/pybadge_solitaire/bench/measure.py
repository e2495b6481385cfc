"""The benchmark's figures."""

import math
import multiprocessing
import random
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count

from engine.solvers.search import LOST, UNKNOWN, WINNABLE
from pybadge_solitaire.bench.plays import greedy_play, tour, winning_plays
from pybadge_solitaire.bench.stack import deepest_stack
from pybadge_solitaire.bench.wasm import HEAP, Step, WasmBoard
from pybadge_solitaire.drive.contents import Files, drive_files
from pybadge_solitaire.games import KINDS, Kind, kind_named
from pybadge_solitaire.guest import probe
from pybadge_solitaire.progress import progress
from pybadge_solitaire.save_names import SAVE_NAME
from pybadge_solitaire.sim.boards import MODELS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine
from pybadge_solitaire.solving import board_search

Figures = dict[str, float]

MOST = {
    "resident_bytes": 100_000,
    "idle_bytes": 0,
    "idle_pixels": 0,
    "start_ms": 2000,
    "cursor_ms": 40,
    "move_ms": 60,
    "undo_ms": 100,
    "search_step_ms": 50,
    "stack_bytes": 1536,
}
LEAST = {"hint_proved_share": 0.85}

HINT_POSITIONS = 100
_PROVED_WITHIN_MS = 3000


def over_budget(figures: Figures) -> list[str]:
    return [name for name, most in MOST.items() if figures[name] > most] + [
        name for name, least in LEAST.items() if figures[name] < least
    ]


def percentile_95(values: list[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def total_ms(steps: list[Step]) -> float:
    return sum(step.ms for step in steps)


class TimingDriver(Driver):
    """Keeps the cost of the step that answered each press."""

    def __init__(self, board: WasmBoard) -> None:
        super().__init__(board)
        self.board = board
        self.last: list[Step] = []

    def press(self, button: str, hold_ms: int = 0) -> None:
        with self.recording() as self.last:
            super().press(button, hold_ms)

    @contextmanager
    def recording(self) -> Iterator[list[Step]]:
        steps: list[Step] = []
        first = len(self.board.steps)
        yield steps
        steps += self.board.steps[first:]


def measure() -> Figures:
    """Each figure for the worse game."""
    files = drive_files()
    jobs = [partial(_hints, files, kind_named("pyramid")), partial(stack)]
    jobs += [partial(_whole_session, files), partial(_source_build)]
    for kind in KINDS:
        jobs += [
            partial(_play, files, kind, animated=True),
            partial(_play, files, kind, animated=False),
            partial(_screens, files, kind),
        ]
    figures: Figures = {}
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for result in progress([pool.submit(job) for job in jobs], "run"):
            for name, value in result.result().items():
                figures[name] = max(value, figures.get(name, value))
    order = [*MOST, *LEAST]
    names = order + sorted(set(figures) - set(order))
    return {name: round(figures[name], 1 if name.endswith("_ms") else 3) for name in names}


def _play(files: Files, kind: Kind, animated: bool) -> Figures:
    """Whole games, won and lost, with the cursor sent about between moves."""
    plays = winning_plays(kind, 2) + [greedy_play(kind, deal) for deal in (101, 102)]
    longest = max(plays, key=lambda play: len(play[1]))
    chance = random.Random(1)
    times: dict[str, list[float]] = defaultdict(list)
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on(metered=True))
        driver.begin()
        if not animated:
            driver.choose("Settings")
            driver.choose("Animation")
            driver.press("START")
        for deal, moves in plays:
            driver.begin(kind, deal)
            for move in moves:
                driver.press(chance.choice(("LEFT", "RIGHT", "LEFT", "RIGHT", "UP", "DOWN")))
                times["cursor_ms"].append(driver.last[0].ms)
                driver.make_move(move)
                times["move_ms"].append(driver.last[0].ms)
        driver.begin(kind, longest[0]).play(longest[1][:-1])
        with driver.recording() as steps:
            board.settle(probe.SAVING)
        times["save_ms"] = [step.ms for step in steps if step.saves]
        save = {SAVE_NAME: (board.drive / SAVE_NAME).read_bytes()}
        for _ in range(len(longest[1]) // 3):
            driver.press("SELECT")
            times["undo_ms"].append(driver.last[0].ms)
        resident = board.heap()[1]
    with WasmBoard(files | save) as board:
        board.power_on(metered=True).settle(probe.LOADING)
        times["start_ms"] = [total_ms(board.steps)]
    figures = {name: percentile_95(values) for name, values in times.items()}
    return figures | {"resident_bytes": resident}


def _screens(files: Files, kind: Kind) -> Figures:
    """Every screen, late in a game; a hint that gives up; and six minutes left alone."""
    idle: list[Step] = []
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on(metered=True))
        deal, moves = greedy_play(kind, 2)
        driver.begin(kind, deal).play(moves[:-6])
        for _ in tour(driver):
            board.settle(probe.SAVING)
            with driver.recording() as steps:
                board.run(100)
            idle += steps
        driver.press("START")
        menu_ms = total_ms(driver.last)
        driver.press("B")
        driver.begin(kind, _hardest_deal(kind))
        hint_ms, search_step_ms = _hint(driver)
        board.settle(probe.SAVING)
        for _ in range(36):
            board.skip(10_000)
            with driver.recording() as steps:
                board.run(50)
            idle += steps
        return {
            "resident_bytes": board.heap()[1],
            "idle_bytes": max(step.garbage for step in idle),
            "idle_pixels": max(step.pixels for step in idle),
            "menu_ms": menu_ms,
            "hint_longest_ms": hint_ms,
            "search_step_ms": search_step_ms,
        }


def _hardest_deal(kind: Kind) -> int:
    """The first on which a hint gives up."""
    if not kind.has_solver:
        return 1
    return next(deal for deal in count(1) if board_search(kind, deal).verdict == UNKNOWN)


def _hint(driver: TimingDriver, patience_ms: float = math.inf) -> tuple[float, float]:
    """The time from choosing Hint until it shows, and the longest step of its search."""
    driver.choose("Hint")
    elapsed, longest = total_ms(driver.last), 0.0
    while driver.board.look()["message"].startswith("Thinking") and elapsed <= patience_ms:
        with driver.recording() as steps:
            driver.board.run(200)
        elapsed += total_ms(steps)
        longest = max(longest, *(step.ms for step in steps if not step.saves))
    return elapsed, longest


def _hints(files: Files, kind: Kind) -> Figures:
    """One position, at random, from each of many games that take any free discard."""
    chance = random.Random(1)
    proved, longest = 0, 0.0
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on())
        for deal in range(1, HINT_POSITIONS + 1):
            moves = greedy_play(kind, deal)[1]
            board.meter(False)
            driver.begin(kind, deal).play(moves[: chance.randrange(len(moves))])
            board.meter(True)
            hint_ms, step_ms = _hint(driver, _PROVED_WITHIN_MS)
            proved += hint_ms <= _PROVED_WITHIN_MS and board.look()["verdict"] in (WINNABLE, LOST)
            longest = max(longest, step_ms)
            driver.press("LEFT")  # in case it is still thinking
        return {
            "hint_proved_share": proved / HINT_POSITIONS,
            "search_step_ms": longest,
            "resident_bytes": board.heap()[1],
        }


def _whole_session(files: Files, heap: int = HEAP) -> Figures:
    """Every game and screen, twice over: the names in a module stay after it is dropped."""
    with WasmBoard(files, heap) as board:
        driver = Driver(board.power_on())
        for kind in KINDS * 2:
            deal, moves = greedy_play(kind, 7)
            driver.begin(kind, deal).play(moves[:-6])
            for _ in tour(driver):
                pass
            driver.begin(kind, _hardest_deal(kind)).choose("Hint")
            board.run(3000)
            driver.press("B")
        return {"resident_bytes": board.heap()[1]}


def _source_build() -> Figures:
    """Compiling makes garbage within a step, which only a real board can collect: so more heap."""
    figures = _whole_session(drive_files(source=True), 2 * HEAP)
    return {"source_resident_bytes": figures["resident_bytes"]}


def stack() -> Figures:
    """Every screen of every game, a win, a resume with the readout, and the error screen."""
    files = drive_files(source=True)

    def exercise() -> None:
        machine = Machine(files, MODELS["pygamer"], seed=1).power_on()
        driver = Driver(machine)
        for kind in KINDS:
            for deal, moves in winning_plays(kind, 1):
                driver.begin(kind, deal).play(moves)
            deal, moves = greedy_play(kind, 2)
            driver.begin(kind, deal).play(moves)
            for _ in tour(driver):
                machine.settle(probe.SAVING)
            machine.power_on(holding="SELECT").settle()
        machine.crashes_are_fatal = False
        machine.app.table.cursor = None
        driver.press("LEFT")
        driver.press("A")

    return {"stack_bytes": deepest_stack(files, exercise)[0]}
