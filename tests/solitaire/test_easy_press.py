"""What A offers first does no harm."""

import random

import pytest

from awkward import AWKWARD
from engine.player import Player
from pybadge_solitaire.games.kinds import kind_named
from rig import Board, played

FREECELL = kind_named("freecell")
each = pytest.mark.parametrize("name", ["klondike", "klondike-3", "freecell"])


def arrangement(position):
    """The columns and the cards at home. Which cell or which gap is of no account."""
    face_down = position.face_down()
    return sorted(map(bytes, position.columns)), position.left(), face_down


def test_a_column_comes_before_an_unsafe_card_home():
    board = Board.at(*AWKWARD[6])
    while "4♥" not in board.message:
        board.do("RIGHT")
    assert board.message.startswith("Ⓐ 4♥ on 5♠")
    assert board.do("UP").message.startswith("Ⓐ 4♥ home")


@pytest.mark.parametrize("deal", [8941, 602])
def test_pressing_a_again_and_again_never_shuttles_a_card(deal):
    board = Board.at(FREECELL, deal).do("A " * 25)
    cards = [
        word[:2] for word in FREECELL.notation.words(board.game.position_after(0), board.game.moves)
    ]
    assert len(cards) > 10
    assert not any(len(set(cards[at : at + 3])) == 1 for at in range(len(cards) - 2))


@each
def test_no_cards_first_move_is_unsafe_or_an_undo_while_it_has_another(name, size):
    kind, chance, met = kind_named(name), random.Random(1), set()
    for deal in range(1, size(25, 300)):
        game, before = played(kind, deal), None
        position, table = game.position, kind.table(Player(kind.index, game))

        def harm(card, move, position=position):
            if move == position.to_home(card) and not position.is_safe(card):
                return "unsafe"
            position.apply(move)
            after = arrangement(position)
            position.take_back(move)
            return "undo" if after == before else None  # noqa: B023

        for _ in range(80):
            legal, gains = position.choices()
            for card, moves in table.spots(legal):
                harms = [harm(card, move) for move in moves if table.lifted(card, move) == card]
                if None in harms:
                    assert harms[0] is None
                    met.update(harms)
            if legal:
                before = arrangement(position)
                game.play(chance.choice(gains * 3 + legal))
    assert met >= {"unsafe", "undo"}


def test_the_cursor_rests_on_a_card_that_can_move_if_another_than_the_last_can():
    board = Board.at(FREECELL, 8941)
    for _ in range(20):
        seen = board.do("A").look()
        assert seen["spots"][seen["index"]] or sum(map(bool, seen["spots"])) < 2
