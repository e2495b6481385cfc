"""The waits for the solver."""

import random
from collections.abc import Iterable
from itertools import count, islice

from engine.verdicts import LOST, WINNABLE
from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play, hard_deals, long_play, winning_plays
from pybadge_solitaire.bench.timing import TimingDriver, total_ms
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.games.solving import followed_hints
from pybadge_solitaire.guest import probe

HINT_POSITIONS = 100
SCORED_DEALS = 200
_PROVED_WITHIN_MS = 3000
_OTHER_POSITIONS = 40  # of the games whose share has no budget
_HARD_DEALS = 3
_WAITING = ("Thinking", "Going back")


def consult(driver: TimingDriver, item: str, until_verdict: bool = False) -> tuple[float, float]:
    """The time from choosing an item until its answer shows, and the longest step of its search.

    Every step after the press's first frame counts as search, so loading the solver does.
    """
    driver.choose(item)
    board = driver.board
    while (message := board.look()["message"]).startswith(_WAITING):
        if until_verdict and (
            " win " in message or total_ms(driver.since_press()) > _PROVED_WITHIN_MS
        ):
            break
        board.run(5 * probe.STEP_MS)
    steps = driver.since_press()
    frames = [index for index, step in enumerate(steps) if step.pixels]
    searching = [step.ms for step in steps[frames[0] + 1 : frames[-1] + 1] if not step.saves]
    return total_ms(steps[: frames[-1] + 1]), max(searching, default=0)


def longest_searches(files: Files, kind: Kind) -> Figures:
    """Hints that give up, and the way back from the middle and the end of long, lost games."""
    wins = winning_plays(kind, 1)
    hard = list(islice(hard_deals(kind), _HARD_DEALS)) if kind.has_solver else [1]
    plays = [greedy_play(kind, deal) for deal in [wins[0][0] if wins else 1, *hard]]
    plays[-1] = long_play(kind, hard[-1])
    hints, backs = [], []
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on())

        def wait(item: str, deal: int, moves: Iterable[int]) -> tuple[float, float]:
            board.meter(False)
            driver.begin(kind, deal).play(moves)
            board.settle(probe.SAVING)
            board.meter(True)
            return consult(driver, item)

        for deal, moves in plays:
            hints.append(wait("Hint", deal, ()))
            backs.append(wait("Back to a win", deal, moves[:-1]))
        deal, moves = plays[1]
        hints.append(wait("Hint", deal, moves[:5]))
        backs.append(wait("Back to a win", deal, moves[: len(moves) // 3]))
        return {
            "resident_bytes": board.heap()[1],
            "hint_longest_ms": max(hints)[0],
            "back_longest_ms": max(backs)[0],
            "back_to_a_win_ms": backs[0][0],
            "search_step_ms": max(step_ms for _, step_ms in hints + backs),
        }


def proved_share(files: Files, kind: Kind) -> Figures:
    """One position, at random, from each of many games that take any free discard."""
    chance = random.Random(1)
    proved, longest = 0, 0.0
    positions = _OTHER_POSITIONS if kind.index else HINT_POSITIONS
    with WasmBoard(files) as board:
        driver = TimingDriver(board.power_on())
        plays = (greedy_play(kind, deal) for deal in count(1))
        for deal, moves in islice((play for play in plays if play[1]), positions):  # not stuck
            board.meter(False)
            driver.begin(kind, deal).play(moves[: chance.randrange(len(moves))])
            while board.look()["ended"]:  # a stall has been proved dead, so no hint is offered
                driver.make_move(None)
            board.settle(probe.SAVING)
            board.meter(True)
            hint_ms, step_ms = consult(driver, "Hint", until_verdict=True)
            seen = board.look()
            shown = " win " in seen["message"] or seen["verdict"] in (WINNABLE, LOST)
            proved += shown and hint_ms <= _PROVED_WITHIN_MS
            longest = max(longest, step_ms)
            driver.press("LEFT")  # in case it is still thinking
        # The budget is the first game's.
        name = f"hint_proved_share_{kind.stem}" if kind.index else "hint_proved_share"
        return {
            name: proved / positions,
            "search_step_ms": longest,
            "resident_bytes": board.heap()[1],
        }


def mean_score(kind: Kind) -> Figures:
    scores = [followed_hints(kind, deal).position.score() for deal in range(1, SCORED_DEALS + 1)]
    return {"hint_mean_score": sum(score or 0 for score in scores) / SCORED_DEALS}
