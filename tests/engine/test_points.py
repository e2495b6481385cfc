import random

import pytest

from engine.game import Game
from engine.golf import TURN
from pybadge_solitaire.games.kinds import KINDS, kind_named
from rig import DATA, command, played, wins

EXAMPLES = [row.split() for row in (DATA / "points.txt").read_text().splitlines()]
WITH_POINTS = ("klondike", "klondike-3", "tripeaks", "spider-1", "spider-2", "spider-4")


@pytest.mark.parametrize("row", EXAMPLES, ids=lambda row: "-".join(row[:3]))
def test_the_examples(row):
    game, deal, points, *words = row
    (shown,) = command("replay", game, "--deal", deal, *words, "--json").objects
    assert shown["points"] == int(points) and "score" not in shown


def test_other_games_keep_no_points():
    for kind in KINDS:
        (shown,) = command("replay", kind.name, "--deal", 1, "--json").objects
        assert ("points" in shown) == (kind.name in WITH_POINTS)


def klondike_recount(kind, game):
    """From what each move does to the piles."""
    position, points, redeals = game.position_after(0), 0, 0
    for move in game.moves:
        left, hidden = position.left(), sum(position.hidden)
        talon, stock = len(position.talon()), len(position.stock)
        position.apply(move)
        points += 10 * (position.left() < left) - 15 * (position.left() > left)
        points += 5 * (sum(position.hidden) < hidden)
        points += 5 * (len(position.talon()) < talon and position.left() == left)
        if len(position.stock) > stock:
            redeals += 1
            points -= 100 if kind.name == "klondike" else 20 * (redeals > 3)
        points = max(0, points)
    return points


def tripeaks_recount(_, game):
    runs = [len(run) for run in bytes(game.moves).split(bytes([TURN]))]
    peaks = sum(top in game.moves for top in range(3))
    return sum(n * (n + 1) // 2 for n in runs) - 5 * (len(runs) - 1) + (0, 15, 30, 60)[peaks]


def spider_recount(_, game):
    position, points = game.position_after(0), 500
    for move in game.moves:
        left = position.left()
        position.apply(move)
        points = max(0, points - 1) + 100 * (left - position.left()) // 13
    return points


RECOUNTS = {"golf": tripeaks_recount, "klondike": klondike_recount, "spider": spider_recount}


@pytest.mark.parametrize("name", WITH_POINTS)
def test_points_agree_with_a_recount_through_random_play_and_undo(name, size):
    kind, chance = kind_named(name), random.Random(1)
    recount = RECOUNTS[kind.module]
    for deal in range(1, size(8, 200)):
        game = Game(kind.rules, deal)
        for step in range(200):
            legal, gains = game.position.choices()
            if game.can_undo() and (not legal or chance.random() < 0.15):
                game.undo()
            elif legal:
                game.play(chance.choice(gains if gains and chance.random() < 0.7 else legal))
            if not step % 5:
                assert game.points() == recount(kind, game)


def test_tripeaks_points_can_be_negative():
    assert played(kind_named("tripeaks"), 1, "turn turn").points() == -10


@pytest.mark.parametrize("name", ["klondike", "klondike-3"])
def test_forgetting_idle_circuits_leaves_the_points_as_they_were(name):
    kind = kind_named(name)
    win = wins(kind)[0]
    game = played(kind, win.deal, win.words[:30])
    assert game.points() > 0
    while len(game.moves) < 600:
        game.play(game.position.stock_moves()[0])
    before = game.position.points(game.moves)
    assert game.make_room(1, 600) and len(game.moves) < 200
    assert game.position.points(game.moves) == before
