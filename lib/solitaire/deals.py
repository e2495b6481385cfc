"""Chooses deals: at random, or from a game's book, which has one bit for each deal it can win."""

import os

from engine import const
from engine.cards import LAST_DEAL
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

BOOK_DEALS = const(32_000)


def random_deal(last: int = LAST_DEAL) -> int:
    return (int.from_bytes(os.urandom(4), "big") >> 2) % last + 1


def in_book(kind: int, deal: int) -> bool:
    return deal <= BOOK_DEALS and _first_in_book(kind, (deal,)) == deal


def winnable_deal(kind: int) -> int:
    """A deal from the book, or 0 if the game has none."""
    return _first_in_book(kind, (random_deal(BOOK_DEALS) for _ in range(300)))


def _first_in_book(kind: int, deals: "Iterable[int]") -> int:
    try:
        with open(f"/lib/solitaire/games/{GAMES[kind][0]}.book", "rb") as book:
            for deal in deals:
                book.seek(deal - 1 >> 3)
                if sum(book.read(1)) >> (deal - 1 & 7) & 1:
                    return deal
    except OSError:  # a game need not have a book
        pass
    return 0
