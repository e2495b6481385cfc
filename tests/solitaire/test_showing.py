"""Fair deals, Show me, and the hints of a round."""

import csv

import pytest

from pybadge_solitaire.games.kinds import kind_named
from rig import (
    ACES_HIGH,
    DATA,
    PYRAMID,
    Board,
    every_book,
    grades,
    greedy_words,
    in_book,
    played,
    sampled,
)
from screen_checks import assert_text_fits
from solitaire.device.settings import ANIMATION, NEW_DEALS

GOLF = kind_named("golf")


def given_up(kind, deal):
    board = Board.at(kind, deal, greedy_words(kind, deal)[:1])
    board.driver.agree_to("Give up")
    return board


def in_round(number=1):
    board = Board.at()
    board.driver.begin_round(number)
    return board


def watch(board):
    while not board.shows("That wins"):
        assert board.do("wait:2000").screen == "showing"
    return board.app.director.screen.game


def test_a_new_player_starts_on_winnable_deals_and_a_saved_choice_stays():
    for seed in range(5):
        board = Board(seed=seed).power_on()
        board.settle()
        behind_the_welcome = board.game.deal
        board.driver.begin()
        assert in_book(PYRAMID, board.game.deal) and not board.game.aided
        assert board.game.deal == behind_the_welcome
    assert Board.at().settings[NEW_DEALS] == 0


@pytest.mark.parametrize(
    ("kind", "golf_is_won", "words"),
    [
        (GOLF, "1", "Could have been won"),
        (GOLF, "0", "This deal cannot be won"),
        (ACES_HIGH, "0", "Not known if it can be won"),
    ],
)
def test_a_lost_game_says_whether_its_deal_could_be_won(kind, golf_is_won, words):
    rows = csv.DictReader((DATA / "more-verdicts.csv").read_text().splitlines())
    deals = (int(row["deal"]) for row in rows if row["golf"] == golf_is_won)
    board = given_up(kind, next(deal for deal in deals if not in_book(kind, deal)))
    assert board.take("More").shows(words) and not board.shows("Show me")
    assert_text_fits(board)


@every_book
def test_show_me_plays_the_win_and_changes_nothing(kind):
    board = given_up(kind, min(grades(kind))).finish_saving()
    assert_text_fits(board)
    before, writes = board.state(), board.drive.flash.erases.total()
    board.driver.take_choice("Show me")
    assert_text_fits(board.do(""))
    shown = board.do("A").app.director.screen.game
    while not board.shows("That wins"):
        assert_text_fits(board.do("RIGHT"))
    assert shown.position.won() and shown.deal == board.game.deal
    assert board.do("B").shows("Ⓐ Show me") and board.state() == before
    assert board.finish_saving().drive.flash.erases.total() == writes


def test_the_cursor_does_not_come_back_to_where_an_earlier_menu_left_it():
    kind = kind_named("tripeaks")
    deal = next(
        d for d in grades(kind) if not played(kind, d, greedy_words(kind, d)).position.won()
    )
    board = Board.at(kind, deal)
    while board.look()["index"] != 9:  # the last of ten free cards
        board.do("RIGHT")
    board.do("START B").do(greedy_words(kind, deal))
    board.driver.take_choice("Show me")
    assert board.do("wait:300 B").look()["index"] < len(board.look()["spots"]) < 10
    assert not board.do("wait:300 SELECT").look()["ended"]


def test_it_plays_by_itself_and_can_be_paused_and_stepped():
    board = given_up(PYRAMID, 1)
    board.driver.take_choice("Show me")
    shown = board.do("wait:3000").app.director.screen.game
    made = len(board.do("A") and shown.moves)
    assert made > 1 and board.do("wait:3000").shows("Ⓐ Play") and len(shown.moves) == made
    assert board.do("LEFT") and len(shown.moves) == made - 1
    assert watch(board.do("A")).position.won()
    assert board.do("A").shows("1 of ") and not board.do("LEFT").shows("That wins")


def test_each_booked_deal_of_a_round_can_be_shown_whatever_deal_is_in_hand():
    board = in_round().do("turn")
    board.driver.agree_to("New deal")
    board.driver.press("A")
    board.driver.begin(PYRAMID, 1)
    assert not board.choose("Rounds").choose("Scorecard").shows("Show me")
    assert board.do("UP").shows("Ⓐ Show me")
    assert_text_fits(board)
    assert watch(board.do("A")).position.score() == board.player.round.bests[0]
    assert board.do("B").shows("Ⓐ Show me") and board.do("START").game.deal == 1


def test_a_rounds_deal_is_not_shown_until_it_is_booked():
    board = in_round().do("turn")
    board.driver.agree_to("Give up")
    assert board.take("More").shows("Best possible") and not board.shows("Show me")


@pytest.mark.parametrize("number", [sampled(n, taken=n == 1) for n in range(1, 101)])
def test_following_hints_reaches_the_best_of_every_deal_of_a_round(number):
    board = in_round(number)
    board.settings[ANIMATION] = 0
    for _ in range(9):
        board.choose("Hint")
        while not board.game.position.won():
            board.do("A")
        board.driver.agree_to("New deal")
        board.do("A")
    assert board.player.round.scores == list(board.player.round.bests)


def test_off_the_line_a_hint_says_that_it_falls_short_and_back_on_it_does_not():
    board = in_round().do("turn " * 24 + "redeal").finish_saving().restart()
    assert board.choose("Hint").shows(", short of +50")
    assert_text_fits(board)
    assert board.do("undo " * 25).choose("Hint").shows("This line scores +50")
