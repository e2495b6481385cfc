"""solve pyramid --goal score."""

import csv

from engine.game import Game
from pybadge_solitaire.games.solving import solve
from rig import DATA, PYRAMID, command, played


def rows(name):
    with open(DATA / name, encoding="utf-8") as file:
        return {int(row["deal"]): row for row in csv.DictReader(file)}


def test_the_best_score_agrees_with_exhaustive_search(size):
    """Deal 53's best line gives up a win, and deal 31's leaves some of the pyramid."""
    scores, verdicts = rows("more-verdicts.csv"), rows("verdicts.csv")
    for deal in size((1, 3, 31, 53), range(1, 201)):
        (answer,) = command("solve", "pyramid", "--deal", deal, "--goal", "score", "--json").objects
        assert answer["score"] == int(scores[deal]["pyramid_best_score"])
        assert played(PYRAMID, deal, answer["moves"]).position.score() == answer["score"]
        assert answer["verdict"] == ("winnable" if verdicts[deal]["pyramid_win"] == "1" else "lost")


def test_a_score_that_is_not_proved_best_is_unknown():
    search = solve(PYRAMID, Game(PYRAMID.rules, 16), "score", max_nodes=2000)
    assert search.verdict == "unknown" and search.score <= -14
