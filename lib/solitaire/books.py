"""A game's book has one bit for each deal that it can win."""

from engine import const
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

BOOK_DEALS = const(32_000)


def first_in_book(kind: int, deals: "Iterable[int]") -> int:
    """The first of these deals that is known to be winnable, or 0."""
    try:
        with open(f"/lib/solitaire/games/{GAMES[kind][0]}.book", "rb") as book:
            for deal in deals:
                book.seek(deal - 1 >> 3)
                if sum(book.read(1)) >> (deal - 1 & 7) & 1:
                    return deal
    except OSError:  # a game need not have a book
        pass
    return 0
