"""A game's book has two bits for each deal: 0 if no win is known, or else its grade, 1 to 3."""

from engine import const
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

BOOK_DEALS = const(32_000)


def first_in_book(kind: int, deals: "Iterable[int]", grade: int = 0) -> int:
    """The first of these deals that is known to be winnable, and of any grade given; or 0."""
    try:
        with open(f"/lib/solitaire/games/{GAMES[kind][0]}.book", "rb") as book:
            for deal in deals:
                book.seek(deal - 1 >> 2)
                found = sum(book.read(1)) >> (deal - 1 & 3) * 2 & 3
                if found and grade in (0, found):
                    return deal
    except OSError:  # a game need not have a book
        pass
    return 0


def grade_of(kind: int, deal: int) -> int:
    """1 for Easy, 2 for Medium, 3 for Hard, or 0 if the deal is not in the book."""
    try:
        with open(f"/lib/solitaire/games/{GAMES[kind][0]}.book", "rb") as book:
            if 0 < deal <= BOOK_DEALS:
                book.seek(deal - 1 >> 2)
                return sum(book.read(1)) >> (deal - 1 & 3) * 2 & 3
    except OSError:
        pass
    return 0
