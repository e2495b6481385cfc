"""The parameters that a rules file offers, changed on the drive as its owner would."""

import re

import pytest

from engine.klondike import REDEAL
from pybadge_solitaire.games.kinds import kind_named
from rig import ROOT, Board
from screen_checks import assert_text_fits


def edited(game, deal, **parameters):
    """A board at a new game, whose rules give these parameters new values wherever they are set."""
    kind = kind_named(game)
    path = f"engine/{kind.module}.py"
    source = (ROOT / path).read_text(encoding="utf-8")
    for name, value in parameters.items():
        source, count = re.subn(rf"(?m)^( *{name} =) .*$", rf"\1 {value!r}", source)
        assert count, name
    board = Board({path: source.encode()}).restart()
    board.driver.begin(kind, deal)
    board.settle()
    return board


def turn_to_pass(board, number):
    position = board.game.position
    while position.pass_number < number:
        board.game.play(position.legal_moves()[-1])


def follow_hint(board):
    plan = board.choose("Hint").app.session.plan
    for move in plan.ahead(board.game):
        board.game.play(move)
    return plan.verdict


def test_a_fourth_pass_earns_no_bonus_unless_it_is_given_one():
    for bonus, score in (((50, 35, 20), 0), ((50, 35, 20, 10), 10)):
        board = edited("pyramid", 2, PASSES=4, BONUS=bonus)
        assert board.shows("Pass") and board.shows("1/4")
        turn_to_pass(board, 4)
        assert f"Bonus {score}" in board.table.layout.figures()
        position = board.game.position
        while position.legal_moves():
            board.game.play(position.legal_moves()[0])
        assert position.pass_number == 4 and position.score() <= score


@pytest.mark.parametrize(
    ("game", "deal", "parameters"),
    [
        ("pyramid", 2, {"PASSES": 4}),
        ("pyramid", 3, {"PASSES": 7, "BONUS": (9,)}),
        ("relaxed-pyramid", 2, {"PASSES": 2}),
        ("golf", 2, {"WRAPS": True}),
        ("golf", 5, {"COLUMNS": 6, "DEPTH": 4}),
        ("tripeaks", 2, {"WRAPS": False}),
        ("klondike", 1, {"DRAW": 2}),
        ("klondike-3", 1, {"DRAW": 1}),
        ("klondike-3", 5, {"DRAW": 4}),
        ("freecell", 3, {"CELLS": 3}),
    ],
)
def test_hints_win_by_the_edited_rules(game, deal, parameters):
    board = edited(game, deal, **parameters)
    assert_text_fits(board)
    assert follow_hint(board) == "winnable"
    assert board.game.position.won()


@pytest.mark.parametrize("parameters", [{"PASSES": 8}, {"ROWS": 6}])
def test_a_pyramid_beyond_the_solver_is_hinted_by_plain_play(parameters):
    board = edited("pyramid", 12, **parameters)
    verdict = follow_hint(board)
    position = board.game.position
    assert board.game.moves and position.stuck()
    assert verdict == ("winnable" if position.won() else "unknown")


@pytest.mark.parametrize(
    ("game", "parameters"),
    [
        ("klondike", {"DRAW": 2}),
        ("klondike-3", {"DRAW": 24}),
        ("freecell", {"CELLS": 0}),
        ("freecell", {"CELLS": 1}),
        ("golf", {"DEPTH": 3}),
        ("pyramid", {"ROWS": 5, "PASSES": 1}),
    ],
)
def test_an_edited_game_is_played_hinted_and_resumed(game, parameters):
    board = edited(game, 3, **parameters)
    for _ in range(6):
        if not board.look()["ended"]:
            board.driver.make_move(board.game.position.legal_moves()[0])
            assert_text_fits(board)
    moves = list(board.game.moves)
    assert moves and list(board.finish_saving().restart().game.moves) == moves
    assert follow_hint(board) in ("winnable", "lost", "unknown")


def test_redeals_cost_what_the_rules_file_says():
    board = edited("klondike", 1, FREE_REDEALS=1, REDEAL_COST=2)
    game, costs = board.game, []
    while not game.points():
        game.play((game.position.gains() or game.position.stock_moves())[0])
    while len(costs) < 3:
        before, move = game.points(), game.position.stock_moves()[0]
        game.play(move)
        costs += [before - game.points()] * (move == REDEAL)
    assert costs == [0, 2, 2]
    assert board.table.layout.figures()[1] == f"{game.points()} points"
