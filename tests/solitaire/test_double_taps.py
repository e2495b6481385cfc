"""A press that was meant for one screen never acts on the next."""

import functools

import pytest

from pybadge_solitaire.sim.boards import BUTTONS
from rig import PYRAMID, SAVE, Board, command, greedy_words, line, save_file, sealed

LOST = greedy_words(PYRAMID, 1)


def playing():
    return Board.at(deal=2, words="turn turn turn")


def between_deals():
    board = Board.at()
    board.driver.begin_round(1)
    board.do("B").driver.agree_to("New deal")
    return board


@functools.cache
def last_deal_of_a_round():
    board = between_deals()
    for _ in range(7):
        board.do("A B").driver.agree_to("New deal")
    return save_file(sealed(board.do("A B").state(), 1))


def finished():
    board = Board({SAVE: last_deal_of_a_round()}).restart()
    board.driver.agree_to("New deal")
    return board


def thinking(item):
    board = Board.at(deal=1, words=LOST[:12])
    board.driver.choose(item)
    return board


def broken():
    board = playing()
    board.crashes_are_fatal = False
    board.break_next_press()
    return board.do("LEFT")


SCREENS = {
    "welcome": lambda: Board().restart(),
    "error": broken,
    "result": lambda: Board.at(words=LOST),
    "result on Retry": lambda: Board.at(words=LOST).do("RIGHT"),
    "result on Go back": lambda: Board.at(words=LOST).do("LEFT"),
    "win": lambda: Board.at(deal=69, words=line(PYRAMID, 69)),
    "menu": lambda: playing().do("START"),
    "menu on New deal": lambda: Board.at(deal=2).do("START DOWN"),
    "question": lambda: playing().choose("New deal"),
    "question on Yes": lambda: playing().choose("New deal").do("RIGHT"),
    "changed settings": lambda: Board.at().choose("Settings").choose("New deals"),
    "switch at no cost": lambda: Board.at().choose("Switch game"),
    "resets": lambda: playing().choose("Statistics").do("A"),
    "scorecard": between_deals,
    "finish": finished,
    "hint": lambda: thinking("Hint"),
    "going back": lambda: thinking("Back to a win"),
    **{
        item: lambda item=item: playing().choose(item)
        for item in ("Deal by number", "Switch game", "Rounds", "Cards turned", "Rules")
        + ("Statistics", "Settings", "Credits")
    },
}


def taps(board, button, count, gap_ms=130):
    for _ in range(count):
        board.set_button(button, True)
        board.run(40)
        board.set_button(button, False)
        board.run(gap_ms - 40)
    return board.do([])


def at_stake(board):
    game = board.game
    return board.player.total, board.tally()[0], bytes(game.moves), game.started


@pytest.mark.parametrize("screen", SCREENS)
def test_a_double_tap_makes_no_move_and_costs_nothing_more_than_one_tap(screen):
    for button in BUTTONS:
        once, twice = SCREENS[screen](), SCREENS[screen]()
        for board, count in ((once, 1), (twice, 2)):
            board.run(600 if not board.app.search else 300)
            taps(board, button, count)
        assert at_stake(twice) == at_stake(once), button
        if once.screen == "table" and button in ("A", "B", "START", "SELECT"):
            assert twice.screen == "table", button
            assert twice.message == once.message or not once.game.moves, button


def test_a_repeat_that_waited_while_the_screen_loaded_is_ignored_too():
    board = Board.at(words=LOST).do("wait:600")
    board.set_button("A", True)
    board.step()
    board.clock += 500  # as on a board, where a change of screen is slow
    board.set_button("A", True)
    assert not board.do("wait:50").game.started and board.game.deal != 1


def test_the_same_button_acts_after_a_moment_or_after_another():
    assert taps(Board.at(words=LOST).do("wait:600 RIGHT"), "A", 2, gap_ms=450).game.started
    board = taps(playing().do("START"), "B", 1, gap_ms=50)
    assert len(taps(taps(board, "LEFT", 1, gap_ms=50), "B", 1).game.moves) == 4


def test_play_at_the_table_is_as_quick_as_the_player():
    assert len(taps(Board.at(), "B", 5, gap_ms=60).game.moves) == 5


def test_a_script_still_asks_for_a_hint_and_can_double_tap():
    (seen,) = command("play", "--deal", 2, "--script", "START A", "--json").objects
    assert any("This wins" in text for text in seen["text"])
    (seen,) = command("play", "--deal", 2, "--script", "START B B", "--json").objects
    assert "24" in seen["text"]
