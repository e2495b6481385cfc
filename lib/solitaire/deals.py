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


def _random_game(rules: "type[Position]") -> Game:
    """One that is not over before it starts, unless the rules allow hardly any other."""
    for _ in range(_MOST_TRIES):
        game = Game(rules, random_deal())
        if not game.position.stuck():
            break
    return game


def new_game(rules: "type[Position]", kind: int, wanted: int) -> Game:
    """As that game's setting of New deals has it; or any, if the game has no such deals."""
    deals = (random_deal() for _ in range(600))
    deal = wanted and first_in_book(kind, deals, wanted - 1)
    return Game(rules, deal) if deal else _random_game(rules)
