"""Chooses deals: at random, or from a game's book."""

import os

from engine import const
from engine.game import Game
from solitaire.books import BOOK_DEALS, first_in_book

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Position

_MOST_TRIES = const(9)


def random_deal() -> int:
    """Within the books, so that a lost game can say whether it could have been won."""
    return (int.from_bytes(os.urandom(4), "big") >> 2) % BOOK_DEALS + 1


def random_game(rules: "type[Position]") -> Game:
    """One that is not over before it starts, unless the rules allow hardly any other."""
    for _ in range(_MOST_TRIES):
        game = Game(rules, random_deal())
        if not game.position.stuck():
            break
    return game


def winnable_deal(kind: int, grade: int) -> int:
    """A deal from the book, of this grade unless it is 0; or 0 if the game has none."""
    return first_in_book(kind, (random_deal() for _ in range(600)), grade)
