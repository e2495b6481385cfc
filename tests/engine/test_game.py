import copy
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.game import Game, IllegalMoveError
from engine.player import Player
from engine.pyramid import REDEAL, TURN
from rig import (
    ACES_HIGH,
    KINDS,
    PYRAMID,
    ROOT,
    line,
    played,
)

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def plays(kinds):
    return given(
        kind=st.sampled_from(kinds),
        deal=st.integers(1, 999_999),
        choices=st.lists(st.sampled_from([0, 0, 0, 1, 2, 3]), min_size=40, max_size=110),
    )


def walk(game, choices):
    for choice in choices:
        if legal := game.position.legal_moves():
            game.play(legal[choice % len(legal)])
            yield game.position


@quick
@plays(KINDS)
def test_no_card_is_lost_or_doubled(kind, deal, choices):
    game = Game(kind.rules, deal)
    table = kind.table(Player(kind.index, game))
    for _ in walk(game, choices):
        cards = [card for pile in table.piles() for card in pile.cards if card < 52]
        assert sorted(cards) == list(range(52))


@quick
@plays(KINDS)
def test_undo_restores_every_position(kind, deal, choices):
    game = Game(kind.rules, deal)
    history = [copy.deepcopy(vars(game.position))]
    history += [copy.deepcopy(vars(position)) for position in walk(game, choices)]
    while game.can_undo():
        game.undo()
        assert vars(game.position) == history[len(game.moves)]
    assert game.started
    assert not game.moves or game.status() == "won"


@quick
@plays(KINDS)
def test_every_move_that_is_not_listed_is_refused(kind, deal, choices):
    game = Game(kind.rules, deal)
    list(walk(game, choices))
    for move in set(range(-1, 257)) - set(game.position.legal_moves()):
        with pytest.raises(IllegalMoveError):
            game.play(move)


def test_neither_a_fresh_game_nor_a_win_can_be_undone():
    for game in (played(PYRAMID, 1), played(PYRAMID, 69, line(PYRAMID, 69))):
        with pytest.raises(IllegalMoveError):
            game.undo()


def test_a_forced_finish_never_touches_the_stock_or_decides_a_fill():
    assert (
        len(played(PYRAMID, 69, line(PYRAMID, 69)[:-3]).position.forced_finish({TURN, REDEAL})) == 3
    )
    assert played(PYRAMID, 69, line(PYRAMID, 69)[:-4]).position.forced_finish({TURN, REDEAL}) == []
    assert played(ACES_HIGH, 30, line(ACES_HIGH, 30)[:-5]).position.forced_finish({}) == []


def test_the_manuals_example_runs():
    example = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.S
    )
    names = {}
    exec(example[1], names)
    assert names["game"].moves == b""
