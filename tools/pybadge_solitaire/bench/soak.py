"""Many games in one heap, with hints, undo, redo and every screen."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from pybadge_solitaire.bench.plays import (
    greedy_play,
    short_round,
    stalling_plays,
    tour,
    winning_plays,
)
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.driver import Driver

GAMES = 200
_FEWEST_MOVES = 8
_MOST_TRIES = 100


@dataclass(frozen=True)
class Soak:
    games: int
    games_finished: int  # to a win or a dead end; the rest go round the stock, or are left early
    settled_bytes: int  # on a standard table, once every game and screen has been met
    final_bytes: int  # on the same table, at the end
    resident_bytes: int  # the most after any collection


def _meet_the_search_for_a_way_on(board: WasmBoard, driver: Driver, kind: Kind) -> None:
    """Where the way on is plain to see there is no search, so it may take several games."""
    board.imports.clear()
    for deal, moves in stalling_plays(kind):
        driver.begin(kind, deal).play(moves)
        if any("progress" in path for path in board.imports):
            return


def soak(
    files: Files,
    games: int = GAMES,
    finish_every: int = 5,
    kinds: Sequence[Kind] = KINDS,
) -> Soak:
    """Two games of each kind in turn. Raises GuestError if the program fails."""
    chance = random.Random(1)
    warm_up = 3 * len(kinds)  # these are all played to the end, and meet every game and screen
    wins = {kind: winning_plays(kind, 1) for kind in kinds}
    finished = settled = 0
    with WasmBoard(files) as board:
        driver = Driver(board.power_on())

        def heap_on_a_standard_table() -> int:
            for kind in kinds:  # so that the games that wait are the same too
                driver.begin(kind, 1)
            driver.begin(KINDS[0], 1).choose("Reset score")
            driver.press("RIGHT")
            driver.press("A")
            board.settle(probe.SAVING)
            return board.heap()[0]

        for number in range(games):
            kind = kinds[number // 2 % len(kinds)]
            first_round = number % 50 < 2 * len(kinds)
            win = number % 25 == 0 or (number < 2 * len(kinds) and number % 2 == 0)
            deal, moves = wins[kind][0] if win and wins[kind] else greedy_play(kind, number + 1)
            while len(moves) < _FEWEST_MOVES:  # Threes can be stuck from the start
                if deal > _MOST_TRIES * GAMES:
                    raise UserError(f"no game of {kind.name} lasts {_FEWEST_MOVES} moves")
                deal, moves = greedy_play(kind, deal + GAMES)
            whole = number < warm_up or number % finish_every == 0
            moves = moves if whole else moves[: chance.randrange(2, 8)]
            driver.begin(kind, deal).play(moves[:-1])
            driver.choose("Hint")
            board.run(chance.choice((100, 400)))
            is_refused = board.look()["screen"] == "menu"  # a search has proved a dead end
            driver.press("B" if is_refused else "LEFT")
            driver.make_move(None)
            driver.choose("Redo")
            driver.make_move(moves[-1])
            seen = board.look()
            finished += bool(seen["won"] or seen["ended"])
            if first_round and number % 2 and not seen["won"]:
                for _ in tour(driver):
                    pass
            if number % 100 == 2 * len(kinds):
                for _ in short_round(driver):
                    pass
            if number + 1 == warm_up:
                for kind in kinds:
                    _meet_the_search_for_a_way_on(board, driver, kind)
                settled = heap_on_a_standard_table()
        final = heap_on_a_standard_table()
        return Soak(games, finished, settled or final, final, board.heap()[1])
