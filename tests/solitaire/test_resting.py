"""The app says when it next needs a step, and a host that steps it only then misses nothing."""

import random

import pytest

from pybadge_solitaire.bench.plays import short_round, tour
from pybadge_solitaire.sim.boards import BUTTONS
from rig import PYRAMID, Board, line
from solitaire.device.cues import WIN


def outputs(board):
    app = board.app
    return board.text(), board.display.brightness, app.saver.sequence, app.session.effects.playing


def rest(board):
    """Step until it can wait, and return for how long."""
    for _ in range(2000):
        board.step()
        if wait := board.app.next_step_in():
            return wait
    raise AssertionError(f"it never rests on {board.screen}")


def assert_idle_for_as_long_as_it_says(board):
    wait, before = rest(board), outputs(board)
    for _ in range(3):
        board.step()
    board.clock += max(0, wait - 50)
    board.step()
    assert wait < 50 or outputs(board) == before


@pytest.mark.parametrize("visit", [tour, short_round])
def test_every_screen_comes_to_rest_with_nothing_left_to_do(visit):
    board = Board.at(PYRAMID, 69, "turn" if visit is tour else "")
    for _ in visit(board.driver):
        assert_idle_for_as_long_as_it_says(board)


def test_so_does_a_win_and_whatever_is_pressed_after_it(size):
    *moves, last = line(PYRAMID, 69)
    board, chance = Board.at(PYRAMID, 69, moves), random.Random(1)
    board.driver.make(last)
    assert rest(board) and board.shows("New total")
    for _ in range(size(30, 2000)):
        button = chance.choice(BUTTONS)
        board.set_button(button, True)
        board.step()
        board.set_button(button, False)
        assert_idle_for_as_long_as_it_says(board)


def test_show_me_asks_for_the_step_of_each_move():
    board = Board.at(PYRAMID, 69, "turn")
    board.driver.agree_to("Give up")
    board.driver.take_choice("Show me")
    shown = board.app.director.screen.game
    for made in range(4):
        wait = rest(board)
        assert len(shown.moves) == made and wait <= 900
        board.clock += wait


def test_a_screen_that_updates_itself_is_stepped_unless_it_says_otherwise():
    board = Board.at().choose("Settings")
    assert rest(board) > 1000
    type(board.app.director.screen).update = lambda self, now: False
    assert board.app.next_step_in() == 0


def test_a_held_button_is_stepped_until_it_is_let_go():
    board = Board.at().choose("Switch game")
    board.set_button("DOWN", True)
    for _ in range(100):
        board.step()
        assert board.app.next_step_in() == 0
    board.set_button("DOWN", False)
    assert rest(board)


def test_left_alone_it_asks_for_the_steps_that_dim_it_and_no_more_than_it_needs():
    board, rests = Board.at().do("RIGHT"), 0
    began = board.clock
    while not board.app.session.power.is_dark():
        board.clock += board.app.next_step_in()
        rests += bool(rest(board))
    assert 299_000 < board.clock - began < 300_100 and rests < 70


def sleeps(board, steps):
    for _ in range(steps):
        board.step()
        yield board.slept_ms


def test_idle_it_sleeps_long_and_scans_often_enough_to_make_up_for_that():
    board = Board.at()
    board.plug_in()
    for _ in tour(board.driver):
        board.settle()
        *_, slept = sleeps(board, 60)
        # On the firmware, each step and sleep is awake for about 1.5 ms.
        assert slept >= 10 and slept + board.peripherals.scan_ms <= 20, board.screen


def test_it_sleeps_only_briefly_while_a_button_is_held_or_a_cue_plays():
    board = Board.at()
    board.app.session.effects.play(WIN)
    assert max(sleeps(board, 50)) == 2
    board.run(2000)
    board.set_button("RIGHT", True)
    assert max(sleeps(board, 100)) == 2


def test_it_does_not_sleep_through_a_move_of_show_me():
    board = Board.at(PYRAMID, 69, "turn")
    board.driver.agree_to("Give up")
    board.driver.take_choice("Show me")
    wait = rest(board)
    board.clock += wait - 5
    assert list(sleeps(board, 1)) == [2]


def test_it_never_sleeps_between_a_win_and_its_result():
    *moves, last = line(PYRAMID, 69)
    board = Board.at(PYRAMID, 69, moves)
    step, slept = board.step, []

    def watching():
        step()
        if board.game.position.won() and (board.app.loading or board.screen == "table"):
            slept.append(board.slept_ms)

    board.step = watching
    board.driver.make(last)
    board.settle()
    assert board.shows("New total") and set(slept) == {0}
