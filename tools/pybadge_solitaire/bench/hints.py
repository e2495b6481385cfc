"""How good the hints are. A PC makes the board's searches, with the board's limits."""

import random
from itertools import count, islice

from engine.game import Game
from engine.verdicts import UNKNOWN, WINNABLE
from pybadge_solitaire.bench.budgets import Figures
from pybadge_solitaire.bench.plays import greedy_play
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.games.solving import board_search, finish, followed_hints
from solitaire.controls.advice import begin
from solitaire.controls.plan import Plan

HINT_POSITIONS = 100
SCORED_DEALS = 200
_OTHER_POSITIONS = 40  # of the games whose share has no aim


def proved_share(kind: Kind) -> Figures:
    """One position, at random, from each of many games that take any free gain."""
    chance = random.Random(1)
    positions = _OTHER_POSITIONS if kind.index else HINT_POSITIONS
    plays = (greedy_play(kind, deal) for deal in count(1))
    proved = 0
    for deal, moves in islice((play for play in plays if play[1]), positions):  # not stuck
        game = Game(kind.rules, deal)
        for move in moves[: chance.randrange(len(moves))]:
            game.play(move)
        may_win = bool(game.moves) or board_search(kind, deal).verdict == WINNABLE
        search = begin(kind.solver, game, Plan(), may_win)
        finish(search.advise())
        proved += search.verdict != UNKNOWN
    name = f"hint_proved_share_{kind.stem}" if kind.index else "hint_proved_share"
    return {name: proved / positions}


def mean_score(kind: Kind) -> Figures:
    scores = [followed_hints(kind, deal).position.score() for deal in range(1, SCORED_DEALS + 1)]
    return {"hint_mean_score": sum(score or 0 for score in scores) / SCORED_DEALS}
