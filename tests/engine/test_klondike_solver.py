"""Klondike's solver: its wins replay, its losses are true, and its guesses make progress."""

import random

import pytest

from engine.game import Game
from engine.klondike_moves import REDEAL, STOCK, TURN, WASTE
from engine.verdicts import LOST, WINNABLE
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.games.solving import board_search, finish, followed_hints, solve
from rig import in_book

ONE, THREES = kind_named("klondike"), kind_named("klondike-3")
both = pytest.mark.parametrize("kind", [ONE, THREES], ids=lambda kind: kind.name)


def careless(kind, deal):
    """A game played by likely moves, chosen at random, until there are few left."""
    chance, game = random.Random(deal), Game(kind.rules, deal)
    for _ in range(200):
        moves = game.position.gains() or [m for m in game.position.legal_moves() if m >= TURN]
        if not moves or game.position.stuck():
            if game.can_undo():
                game.undo(min(len(game.moves), 12))
            break
        game.play(chance.choice(moves))
    return game


def can_win(position, most):
    """By trying every legal move; None if that takes more than `most` positions."""
    seen, made, waiting = set(), [], [position.legal_moves()]
    while waiting and len(seen) < most:
        if position.won():
            return True
        if not waiting[-1]:
            waiting.pop()
            if made:
                position.take_back(made.pop())
            continue
        made.append(waiting[-1].pop(0))
        position.apply(made[-1])
        columns = sorted(zip(position.hidden, map(bytes, position.piles), strict=False))
        key = (*columns, *map(bytes, position.piles[STOCK:]))
        waiting.append([] if key in seen else position.legal_moves())
        seen.add(key)
    return None if waiting else False


def work_left(position):
    talon = len(position.piles[STOCK]) + len(position.piles[WASTE])
    return position.left() + 2 * (sum(position.hidden) + talon)


@both
def test_wins_replay_without_an_idle_circuit(kind, size):
    deals = range(1, size(12, 200) + 1)
    wins = 0
    for deal in deals:
        game = Game(kind.rules, deal)
        search = solve(kind, game, max_nodes=size(3000, None))
        if search.verdict == WINNABLE:
            wins += 1
            for move in search.line:
                game.play(move)
            assert game.status() == "won"
            assert all(part.strip(bytes((TURN,))) for part in game.moves.split(bytes((REDEAL,))))
    assert wins >= len(deals) * size(0.4, 0.75 if kind.rules.DRAW == 1 else 0.6)


# `stuck` sees most losses first. These careless games are lost in ways that only a search finds.
SEARCHED_LOSSES = {ONE.name: {61, 232, 370}, THREES.name: {7, 12, 23, 27}}


@both
def test_late_verdicts_agree_with_trying_every_move(kind, size):
    confirmed = set()
    for deal in SEARCHED_LOSSES[kind.name].union(range(1, size(20, 400) + 1)):
        game = careless(kind, deal)
        search = solve(kind, game, max_nodes=1500)
        if search.verdict == LOST:
            truth = can_win(game.position, size(1000, 5000))
            assert not truth, deal
            if truth is False and search.nodes:
                confirmed.add(deal)
    assert confirmed >= SEARCHED_LOSSES[kind.name]


@both
def test_a_hint_makes_progress_or_is_empty(kind, size):
    for deal in range(1, size(12, 200) + 1):
        game = careless(kind, deal)
        search = kind.solver(game)
        finish(search.advise())
        before = work_left(game.position)
        for move in search.line:
            game.play(move)
        assert (work_left(game.position) < before) == bool(search.line)


@both
def test_the_book_has_the_deals_that_following_hints_wins(kind, size):
    for deal in random.Random(1).sample(range(1, 32001), size(12, 300)):
        listed = in_book(kind, deal)
        assert listed == (board_search(kind, deal).verdict == WINNABLE)
        assert not listed or followed_hints(kind, deal).status() == "won"


def test_hints_keep_most_of_the_points_that_they_earn():
    game = followed_hints(ONE, 13279)
    assert game.position.won() and game.moves.count(REDEAL) <= 2 and game.points() >= 450
    lines = [board_search(ONE, deal).line for deal in range(1, 31)]
    redeals = [line.count(REDEAL) for line in lines if line]
    assert sum(redeals) / len(redeals) < 2.5
