"""pyramid.rounds, which no release may change."""

import hashlib
import random
import re

from engine.game import Game
from pybadge_solitaire.games.solving import solve
from rig import PYRAMID, ROOT

ROUNDS = (ROOT / "lib/solitaire/games/pyramid.rounds").read_bytes()
BEST = [tuple(map(int, field.split(b":"))) for field in ROUNDS.split()]


def test_a_round_number_means_the_same_nine_for_ever():
    digest = "d750b36e3d6604407b1f1b30766aebe087099ca496c26f53c1dbb8655a00f4f9"
    assert hashlib.sha256(ROUNDS).hexdigest() == digest


def test_there_are_a_hundred_lines_of_nine_different_deals():
    field = rb"\d{5}:(?:50|35|20)"
    assert re.fullmatch(rb"(?:(?:%b ){8}%b\n){100}" % (field, field), ROUNDS)
    assert len({deal for deal, _ in BEST if 1 <= deal <= 32_000}) == 900


def test_a_sample_of_the_best_scores_is_what_the_solver_gives_by_a_win(size):
    for deal, best in random.Random(1).sample(BEST, size(3, 900)):
        game = Game(PYRAMID.rules, deal)
        search = solve(PYRAMID, game, "score")
        for move in search.line:
            game.play(move)
        assert (search.verdict, game.status(), game.position.score()) == ("winnable", "won", best)
