"""The waits for the solver."""

import math
import random
from itertools import count

from engine.verdicts import LOST, UNKNOWN, WINNABLE
from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play, winning_plays
from pybadge_solitaire.bench.timing import TimingDriver, total_ms
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.games import Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.solving import board_search

HINT_POSITIONS = 100
_PROVED_WITHIN_MS = 3000


def hardest_deal(kind: Kind) -> int:
    """The first on which a hint gives up."""
    if not kind.has_solver:
        return 1
    return next(deal for deal in count(1) if board_search(kind, deal).verdict == UNKNOWN)


def _consult(driver: TimingDriver, item: str, patience_ms: float = math.inf) -> tuple[float, float]:
    """The time from choosing an item until its answer shows, and the longest step of its search.

    Every step after the press's first frame counts as search, so loading the solver does.
    """
    driver.choose(item)
    elapsed = total_ms(driver.last)
    while driver.board.look()["message"].startswith("Thinking") and elapsed <= patience_ms:
        with driver.recording() as steps:
            driver.board.run(200)
        elapsed += total_ms(steps)
    steps = driver.since_press()
    first_frame = next(index for index, step in enumerate(steps) if step.pixels)
    return elapsed, max((step.ms for step in steps[first_frame + 1 :] if not step.saves), default=0)


def longest_searches(files: Files, kind: Kind) -> Figures:
    """A hint that gives up, and the way back to a win from the end of a lost game."""
    wins = winning_plays(kind, 1)
    deal, moves = greedy_play(kind, wins[0][0] if wins else 1)
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on(metered=True))
        driver.begin(kind, hardest_deal(kind))
        board.settle(probe.SAVING)
        hint_ms, hint_step_ms = _consult(driver, "Hint")
        driver.begin(kind, deal).play(moves[:-1])
        board.settle(probe.SAVING)
        back_ms, back_step_ms = _consult(driver, "Back to a win")
        return {
            "resident_bytes": board.heap()[1],
            "hint_longest_ms": hint_ms,
            "back_to_a_win_ms": back_ms,
            "search_step_ms": max(hint_step_ms, back_step_ms),
        }


def proved_share(files: Files, kind: Kind) -> Figures:
    """One position, at random, from each of many games that take any free discard."""
    chance = random.Random(1)
    proved, longest = 0, 0.0
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on())
        for deal in range(1, HINT_POSITIONS + 1):
            moves = greedy_play(kind, deal)[1]
            board.meter(False)
            driver.begin(kind, deal).play(moves[: chance.randrange(len(moves))])
            board.settle(probe.SAVING)
            board.meter(True)
            hint_ms, step_ms = _consult(driver, "Hint", _PROVED_WITHIN_MS)
            proved += hint_ms <= _PROVED_WITHIN_MS and board.look()["verdict"] in (WINNABLE, LOST)
            longest = max(longest, step_ms)
            driver.press("LEFT")  # in case it is still thinking
        return {
            "hint_proved_share": proved / HINT_POSITIONS,
            "search_step_ms": longest,
            "resident_bytes": board.heap()[1],
        }
