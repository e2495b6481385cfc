"""The controls, with no display and no board: buttons in, moves and requests out."""

import random
from unittest.mock import Mock

import pytest

from engine.player import Player
from pybadge_solitaire.guest import probe
from rig import (
    ACES_HIGH,
    PYRAMID,
    every_family,
    every_game,
    greedy_words,
    line,
    played,
    welcomed,
    wins,
)
from solitaire.controls import states
from solitaire.controls.controls import Controls
from solitaire.controls.leaving import leave
from solitaire.controls.menu import Menu
from solitaire.controls.plan import Plan
from solitaire.controls.prompt import Prompt
from solitaire.controls.requests import HINT, SHOW_MENU, SHOW_TABLE, NewGame
from solitaire.controls.session import Session
from solitaire.device.cues import REFUSAL, WIN
from solitaire.device.keys import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B
from solitaire.scene import NOWHERE, locate


def at(kind, deal, words=""):
    session = Session(welcomed(), Mock(), Mock(), Mock())
    session.player = Player(kind.index, played(kind, deal, words))
    return Controls(session, kind.table(session.player), Prompt(session.news))


def cue(controls):
    return controls.session.effects.play.call_args.args[0]


def settled(controls):
    while controls.state == states.MOVING:
        controls.advance()
    return controls


@every_family
def test_a_makes_exactly_the_move_that_is_previewed(kind):
    chance = random.Random(1)
    for deal in range(1, 9):
        controls = at(kind, deal)
        for now in range(0, 150_000, 500):
            button = chance.choice((A, A, A, B, B, LEFT, RIGHT, UP, DOWN, SELECT))
            before, cursor, state = controls.game.moves, controls.cursor, controls.state
            previewed = cursor.offer or [move for move in [cursor.move()] if move is not None]
            if state == states.THINKING:  # after a stall
                controls.preview()
            elif state != states.ENDED:
                assert controls.press(button, now) is None
                made = settled(controls).game.moves
                expected = before + controls.game.position.line(previewed)
                assert (
                    button != A or made[: len(expected) if controls.finishing else None] == expected
                )
                assert button not in (LEFT, RIGHT, UP, DOWN) or made == before
            assert controls.piles == controls.layout.piles()
            for spot in {controls.prompt.spot, controls.prompt.target} - {NOWHERE}:
                assert locate(controls.piles, spot)


@every_family
def test_every_legal_move_is_on_a_spot_or_on_b(kind):
    words = wins(kind)[0].words
    for made in range(len(words)):
        controls = at(kind, wins(kind)[0].deal, words[:made])
        on_spots = {move for _, moves in controls.cursor.spots for move in moves}
        legal = set(controls.game.position.legal_moves())
        assert on_spots == legal - set(controls.layout.STOCK_MOVES)


def test_a_warning_is_a_state_that_any_other_press_ends():
    controls = at(ACES_HIGH, 2)
    controls.press(B, 0)
    assert controls.state == states.WARNED and cue(controls) == REFUSAL
    controls.press(B, 299)
    assert controls.state == states.WARNED and not controls.game.moves
    controls.press(UP, 400)
    assert controls.state == states.CHOOSING
    controls.press(B, 500)
    controls.press(B, 800)
    assert controls.state == states.MOVING and len(controls.game.moves) == 1


@every_game
@pytest.mark.parametrize(
    ("buttons", "agreed"), [((A,), False), ((RIGHT, B), False), ((UP, A), True)]
)
def test_a_question_answers_with_its_request_only_on_yes(kind, buttons, agreed):
    controls = at(kind, 1, greedy_words(kind, 1)[:1])
    request = NewGame(kind.index, 1)
    assert controls.obey(leave(controls.session.player, "Restart", request)) is None
    assert controls.state == states.ASKING
    answer = [controls.press(button, 0) for button in buttons][-1]
    assert answer is request if agreed else answer is SHOW_TABLE
    assert controls.state == states.CHOOSING


@every_game
def test_start_asks_for_the_menu_and_its_first_item_for_a_search(kind):
    controls = at(kind, 1)
    assert controls.press(START, 0) is SHOW_MENU
    request = Menu(controls).press(A)
    assert request is HINT and controls.obey(request) is None
    assert controls.state == states.THINKING
    assert controls.press(A, 0) is SHOW_TABLE
    assert controls.state == states.CHOOSING and not controls.game.moves


def test_a_press_while_playing_out_finishes_the_game_first():
    controls = at(PYRAMID, 69, line(PYRAMID, 69)[:-3])
    controls.press(A, 0)
    assert controls.state == states.MOVING and not controls.game.position.won()
    controls.press(LEFT, 10)
    assert controls.state == states.ENDED and cue(controls) == WIN
    assert controls.game.position.score() == 50


def test_a_plan_holds_only_along_its_line_and_only_a_win_holds_further_back():
    game = played(PYRAMID, 1, "turn turn")
    line_ = played(PYRAMID, 1, "turn turn 3C+TS").moves[2:]
    won, lost = (Plan(game.moves, line_, verdict) for verdict in ("winnable", "lost"))
    assert won.ahead(game) == lost.ahead(game) == line_
    game.undo()
    assert len(won.ahead(game)) == 2 and not lost.ahead(game)
    game.play(line_[0])
    assert not won.ahead(game)


def test_yes_does_not_clear_a_notice_that_has_presses_to_run():
    controls = at(PYRAMID, 1, "turn")
    controls.session.news.tell("On USB", 5)
    controls.obey(leave(controls.session.player, "Restart", NewGame(0, 1)))
    controls.press(RIGHT, 0)
    controls.press(A, 0)
    assert controls.prompt.keys == "On USB"


def test_the_probe_knows_the_states():
    known = probe.MOVING_STATE, probe.ASKING_STATE, probe.ENDED_STATE
    assert known == (states.MOVING, states.ASKING, states.ENDED)
