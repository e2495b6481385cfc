"""What the menu offers, and that every screen names its way out, by buttons and by touch."""

import re

import pytest

from pybadge_solitaire.bench.plays import short_round, tour
from pybadge_solitaire.sim.driver import Driver
from rig import (
    PYRAMID,
    Board,
    every_family,
    every_game,
    every_game_in_full,
    files,
    greedy_words,
    kind_named,
    line,
)
from screen_checks import assert_sprites_show_the_rules, assert_text_fits
from solitaire.pointer.labels import named_buttons
from solitaire.pointer.wording import BY_TOUCH

NAMES_A_BUTTON = re.compile("[ⒶⒷ⎌☰]|SELECT|START|[Bb]utton|[Pp]ress(?! reset)")


@every_game
def test_the_first_level_has_eight_items_and_none_that_means_nothing_in_the_game(kind):
    board = Board.at(kind, 1, greedy_words(kind, 1)[:2]).do("START")
    first, second = board.look()["items"], board.choose("More").look()["items"]
    assert len(first) == 8 and first[0] == "Hint" and len(second) <= 8
    assert not set(first) & set(second)
    assert ("Rounds" in second) == ("Reset score" in second) == (kind == PYRAMID)
    assert ("Cards turned" in first) == bool(board.table.layout.seen())
    assert board.do("B").message.startswith("Give up,") and board.do("B").screen == "table"


def test_freecell_has_no_cards_turned():
    assert not Board.at(kind_named("freecell")).do("START").shows("Cards turned")


def test_the_menu_shows_the_moves_and_the_time_so_far():
    assert Board.at().do("START").shows("0 moves 0:00")
    assert Board.at().do("turn wait:54000 turn turn wait:7000 START").shows("3 moves 1:02")


def test_kin_stand_together_in_the_list_of_games():
    titles = Board.at().choose("Switch game").look()["items"]
    assert titles[:3] == ["Pyramid", "Relaxed Pyramid", "Aces High"]


def test_every_screen_that_the_menu_opens_names_its_way_out():
    board = Board.at(words="turn")
    for visit in (tour, short_round):
        for name in visit(board.driver):
            if board.do([]).screen != "table":
                assert board.shows("Ⓑ Back") or board.shows("Ⓑ Play on"), name


class Unseen(Driver):
    """Checks every screen that it comes to."""

    def tap(self, button, hold_ms=0):
        self.get_ready(button)
        super().tap(button)
        check(self.device)
        check(self.device.do([]))
        assert_text_fits(self.device)


def check(board):
    for text in board.display.texts():
        assert not NAMES_A_BUTTON.search(text.text), text.text


def padless(board):
    board.pointer().put_pad_away(True)
    board.do("wait:50").driver = Unseen(board)
    check(board)
    return board


@every_family
def test_with_the_pad_away_no_screen_names_a_button(kind):
    words = greedy_words(kind, 1)
    board = padless(Board.at(kind, 1)).do(words[:12])
    list(tour(board.driver))
    board.do(words[len(board.game.moves) :][:3] if not board.game.undone else [])
    board.driver.agree_to("Give up")
    if board.take("More").shows("Show me"):
        board.take("Show me").do("A B")


@every_game_in_full("pyramid")
def test_nor_does_the_first_start(kind):
    board = padless(Board().power_on())
    assert board.choose(kind.title).shows("Tap a card") and board.shows("Tap to play")


def test_nor_do_a_round_a_warning_a_win_or_a_notice():
    board = padless(Board.at(deal=69)).do(line(PYRAMID, 69))
    list(short_round(board.driver))
    board = padless(Board.at(kind_named("aces-high"), 2))
    assert board.do("B").shows("Tap again to deal")
    board.crashes_are_fatal = False
    board.break_next_press()
    assert board.do("LEFT").shows("Tap to play on")


def test_every_phrase_in_the_table_of_names_is_one_that_the_program_says():
    program = b"".join(code for path, code in files(source=True).items() if path.endswith(".py"))
    assert not [phrase for phrase, _ in BY_TOUCH if phrase.encode() not in program]


@pytest.mark.parametrize("item", [None, "More", "Settings", "Rules", "Give up"])
def test_the_words_change_at_once_as_the_pad_goes_and_comes_back(item):
    board = Board.at(words="turn")
    board.pointer()
    if item:
        board.driver.agree_to(item)
    screen = board.do([]).screen
    assert padless(board).screen == screen
    board.pointer().put_pad_away(False)
    assert any(map(NAMES_A_BUTTON.search, board.do("wait:50").text())) and board.screen == screen


@pytest.mark.parametrize("item", ["More", "Settings", "Rounds", "Cards turned", "Switch game"])
def test_back_is_a_thing_to_tap(item):
    board = padless(Board.at()).choose(item)
    ((x, y, width, height),) = (
        area for area, presses in named_buttons(board.app.director.screen) if presses == [0]
    )
    board.do(f"wait:500 tap:{x + width // 2},{y + height // 2}")
    assert board.look()["items"][board.look()["item"]] == item


def test_a_newcomer_chooses_a_game_by_touch_alone():
    board = padless(Board().power_on())
    board.do("tap:30,44 wait:600 tap:30,44")
    assert board.shows("Aces High") and board.shows("Tap a card")
    assert board.do("tap:80,100").screen == "table" and board.player.kind == 1


@every_game
def test_the_cards_stay_as_a_picture_under_the_menu_and_play_goes_on_as_it_was(kind):
    board = Board.at(kind, 1).do(greedy_words(kind, 1)[:25])
    before = board.do("RIGHT").text(), board.look()["index"]
    assert board.do("START UP A").table.cards is None
    assert_sprites_show_the_rules(board)
    assert (board.do("START").text(), board.look()["index"]) == before
    assert_sprites_show_the_rules(board)
