"""Spider's positions as the search keeps them: never changed, so that many can share columns.

A table's cost is how far it looks from a win. It is the sum, over the cards, of what each lies on.
"""

from collections import namedtuple

from engine import const
from engine.cards import RANKS, SUITS, rank
from engine.spider import CARDS, COLUMNS, DEAL, Rules, move_of, parts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NamedTuple

    from engine.cards import Card
    from engine.position import Move

    class Table(NamedTuple):
        columns: tuple[bytes, ...]
        hidden: bytes  # how many of each column are face down
        runs: bytes  # the length of each column's
        cost: int
        key: int  # a hash of what each card lies on
        trail: Any  # the trail before the last move, and that move; or None

else:
    Table = namedtuple("Table", "columns hidden runs cost key trail")

FLOOR = const(104)  # what a column's first card lies on

# The costs. A card costs nothing on the next of its own suit.
_ON_FLOOR = const(14)
_ON_ANOTHER_SUIT = const(16)
_OUT_OF_ORDER = const(18)
FACE_DOWN = const(5)
STEP = const(1)  # for each move, so that lines stay short


def mixed(card: "Card", under: "Card") -> int:
    """That pair's part in a key. It stays under 2 ** 30, above which a board allocates."""
    pair = card * (CARDS + 1) + under
    return pair * pair % 32_749 * (pair + 12_345)


class Tables:
    """Makes one table from another, within a stage: from one deal to the next."""

    def __init__(self, position: Rules) -> None:
        self.faces = position.faces
        self.ranks = bytes(map(rank, position.faces))
        self.stock = self.first_stock = position.stock
        columns = tuple(map(bytes, position.columns))
        runs = bytes(map(position.run_length, range(COLUMNS)))
        self.first = Table(columns, bytes(position.hidden), runs, 0, 0, None)

    def link(self, card: "Card", under: "Card") -> int:
        """What a card costs there."""
        if under == FLOOR:
            return _ON_FLOOR
        if self.faces[card] + SUITS == self.faces[under]:
            return 0
        return _ON_ANOTHER_SUIT if self.ranks[card] + 1 == self.ranks[under] else _OUT_OF_ORDER

    def after(self, table: Table, move: "Move") -> Table:
        """Within the stage, or with DEAL into the next."""
        columns, hidden, runs = list(table.columns), table.hidden, bytearray(table.runs)
        cost, key = table.cost + STEP, table.key
        if move == DEAL:
            arrivals = [(at, bytes((CARDS - self.stock + at,))) for at in range(COLUMNS)]
            self.stock -= COLUMNS
        else:
            length, source, target = parts_of(move)
            cards, columns[source] = columns[source][-length:], columns[source][:-length]
            under = columns[source][-1] if columns[source] else FLOOR
            cost -= self.link(cards[0], under)
            key ^= mixed(cards[0], under)
            arrivals = [(source, b""), (target, cards)]
        for at, cards in arrivals:
            column = columns[at]
            if cards:
                top = column[-1] if column else FLOOR
                link = self.link(cards[0], top)
                cost += link
                key ^= mixed(cards[0], top)
                column += cards
                runs[at] = len(cards) + (0 if link else runs[at])
            if runs[at] == RANKS and cards:  # the suit leaves
                king, column, cards = column[-RANKS], column[:-RANKS], b""
                cost -= self.link(king, column[-1] if column else FLOOR)
            if not cards:
                if column and len(column) == hidden[at]:
                    hidden = hidden[:at] + bytes((hidden[at] - 1,)) + hidden[at + 1 :]
                    cost -= FACE_DOWN
                runs[at] = self._run_length(column, hidden[at])
            columns[at] = column
        return Table(tuple(columns), hidden, bytes(runs), cost, key, (table.trail, move))

    def _run_length(self, column: bytes, hidden: int) -> int:
        start, faces = len(column) - 1, self.faces
        while start > hidden and faces[column[start]] + SUITS == faces[column[start - 1]]:
            start -= 1
        return len(column) - start if column else 0

    def dealt(self, table: Table) -> Table:
        """After filling each gap in the cheapest way, and then dealing."""
        while b"" in table.columns and sum(map(len, table.columns)) >= COLUMNS:
            gap, fills = table.columns.index(b""), []
            last_target = parts_of(table.trail[1])[2] if table.trail else -1
            for source, column in enumerate(table.columns):
                if len(column) > 1:
                    length = table.runs[source] if table.runs[source] < len(column) else 1
                    move = move_of(length, source, gap)
                    fills.append((source == last_target, self.after(table, move).cost, move))
            table = self.after(table, min(fills)[-1])
        return self.after(table, DEAL)
