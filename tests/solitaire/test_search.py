"""The waits for a hint and for the way back: their length, their progress and what they leave."""

import re
from itertools import pairwise

import pytest

from engine.game import Game
from pybadge_solitaire.bench.plays import greedy_play, hardest_deal
from pybadge_solitaire.games.solving import board_search, finish, followed_hints
from rig import (
    ACES_HIGH,
    KINDS,
    PYRAMID,
    Board,
    case_name,
    every_solver,
    greedy_words,
    played,
    sampled,
)
from screen_checks import assert_text_fits
from solitaire.controls.advice import begin, weigh
from solitaire.controls.plan import Plan
from spiders import FOUR, long_game


def watch(board, item):
    """How long an item takes, and what the table says meanwhile."""
    board.driver.choose(item)
    began, said = board.clock, []
    while board.app.director.search:
        if board.message not in said[-1:]:
            said.append(board.message)
        board.step()
    took = board.clock - began
    board.settle()
    return took, said


@pytest.mark.parametrize(
    ("kind", "item"),
    [
        sampled(kind, item, taken=kind.name == "golf" and item == "Hint")
        for kind in KINDS
        if kind.has_solver
        for item in ("Hint", "Back to a win")
    ],
    ids=case_name,
)
def test_a_long_wait_counts_up(kind, item):
    deal = hardest_deal(kind)
    made = min(12, len(greedy_play(kind, deal)[1]) // 2)
    waited, said = watch(Board.at(kind, deal, greedy_words(kind, deal)[:made]), item)
    assert waited > 2000
    percents = [int(found) for found in re.findall(r"(\d+)%", " ".join(said))]
    assert percents[0] == 0 and percents[-1] == 100
    assert all(0 <= later - earlier <= 10 for earlier, later in pairwise(percents[:-1]))


def test_the_book_cuts_short_a_search_from_the_opening_that_would_find_no_win():
    deal = next(deal for deal in range(1, 99) if not board_search(ACES_HIGH, deal).line)
    assert watch(Board.at(ACES_HIGH, deal), "Hint")[0] < 3000
    board = Board.at(ACES_HIGH, deal, greedy_words(ACES_HIGH, deal)[:1])
    assert watch(board, "Back to a win")[0] < 5000  # one search, not two
    assert board.message == "No winning position found"


def test_a_verdict_shows_while_the_score_is_still_being_bettered():
    board = Board.at(PYRAMID, 53)
    board.driver.choose("Hint")
    while not board.message.startswith("Thinking A win"):
        assert board.app.director.search
        board.step()
    assert_text_fits(board)
    board.settle()
    assert (board.app.session.plan.score, board.app.session.plan.given_up) == (20, 31)


@pytest.mark.parametrize("item", ["Hint", "Back to a win"])
def test_a_stopped_search_leaves_no_mark(item):
    board = Board.at(ACES_HIGH, hardest_deal(ACES_HIGH))
    before, plan = board.state(), board.app.session.plan
    board.driver.choose(item)
    board.run(1000)
    assert board.do("LEFT").state() == before and board.app.session.plan is plan


@every_solver
def test_a_renewal_is_brief_and_never_loses_a_win(kind):
    found = next(each for deal in range(1, 99) if (each := board_search(kind, deal)).line)
    game = Game(kind.rules, found.game.deal)
    plan = Plan(found.game.moves, found.line, "winnable", found.score, lasts=1)
    assert not plan.stale(game)
    game.play(found.line[0])
    search = begin(kind.solver, game, plan, True)
    assert plan.stale(game) and search.limit <= search.HINT_LIMIT // 2
    search.limit = 1
    finish(search.advise())
    renewed = finish(weigh(search, plan))
    assert (renewed.verdict, renewed.line, renewed.score) == ("winnable", found.line, found.score)


def test_a_plan_knows_a_long_game_without_keeping_a_copy_of_it():
    game = played(FOUR, 1, long_game(FOUR, 400))
    moves, line = game.moves, game.position.line(game.position.legal_moves()[:1])
    plan = Plan(moves, line, "winnable")
    assert len(plan.line) < 200 and plan.length() == 401 and plan.ahead(game) == line
    game.undo(100)
    assert plan.ahead(game) == moves[300:] + line
    game.moves = moves[1:2] + moves[:1] + game.moves[2:]
    assert moves[0] != moves[1] and not plan.ahead(game)


def test_following_hints_scores_at_least_what_plain_play_does():
    assert followed_hints(PYRAMID, 27).position.score() >= 25
