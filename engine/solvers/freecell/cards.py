"""A FreeCell position as the search follows it: by what each card lies on.

That says everything about a position but the order of its columns and cells, which is of no
account, and a move changes it for one card only.
"""

from engine import const
from engine.cards import PACK
from engine.freecell import COLUMNS, FIRST_CELL, HOME, moved_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.cards import Card
    from engine.freecell import Rules
    from engine.position import Move

# What a card may lie on, besides another. These follow the cards, so one table serves for both.
IN_GAP = const(52)
AT_HOME = const(53)
IN_CELL = const(54)
THINGS = const(56)  # more than any of those

HASHES = const(4096)


def hashed(card: "Card", under: int) -> int:
    """A card's share of a position's hash, which is all the shares combined by exclusive or."""
    pair = card * THINGS + under + 99
    return pair * pair % 8191 * pair % 8191 % HASHES


class Cards:
    def __init__(self, position: "Rules") -> None:
        self.position = position
        self.under = bytearray(PACK)
        self.key = 0  # the hash
        # By card, the first two that could go on it. Any more are left to the exact try.
        self.builders: list[tuple[Card, ...]] = [()] * THINGS

    def prepare(self) -> "Iterator[int]":
        """Fill in the tables. Yields its work, as the search does."""
        for card in range(PACK):
            self.note(card)
            self.builders[card] = tuple(self.position.builders(card)[:2])
            yield 1

    def destination(self, way: int) -> int:
        """What a card would lie on if it went this way."""
        if way >= COLUMNS:
            return AT_HOME if way == HOME else IN_CELL
        column = self.position.columns[way]
        return column[-1] if column else IN_GAP

    def apply(self, move: "Move") -> None:
        self.position.apply(move)
        self.note(moved_card(move))

    def take_back(self, move: "Move") -> None:
        self.position.take_back(move)
        self.note(moved_card(move))

    def note(self, card: "Card") -> None:
        """Catch up with where a card is."""
        pile = self.position.where[card]
        if pile < COLUMNS:
            column = self.position.columns[pile]
            place = column.index(card)
            under = column[place - 1] if place else IN_GAP
        else:
            under = AT_HOME if pile < FIRST_CELL else IN_CELL
        self.key ^= hashed(card, self.under[card]) ^ hashed(card, under)
        self.under[card] = under
