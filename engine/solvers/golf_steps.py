"""The moves worth trying in Golf or TriPeaks, from what is counted and remembered on the way."""

from engine import const
from engine.cards import RANKS, rank
from engine.golf import COLUMNS, DEPTH, GONE, TURN, TriPeaks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.golf import Rules
    from engine.position import Move

_ROW = const(16)  # slots: a well-used heap has only small pieces free
_TO_PRIME = const(5)  # less this, each size of table in use is a prime, so that keys spread evenly


class Supply:
    """By rank: the layout's cards that are `wanted`, and the `spare` ones that could take one."""

    def __init__(self, position: "Rules") -> None:
        # The ranks make a ring. Where king and ace do not meet, a rank with no cards parts them.
        self.spare = bytearray(RANKS if position.WRAPS else RANKS + 1)
        self.wanted = bytearray(RANKS)
        for card in position.stock + position.waste[-1:]:
            self.spare[rank(card)] += 1
        for place, covers in enumerate(position.covers):
            if covers != GONE:
                self.wanted[rank(position.deck[place])] += 1
                self.spare[rank(position.deck[place])] += 1

    def lacks(self, first: int) -> bool:
        """Whether every other rank, from the first, has too few neighbours left to be played on.

        A card takes only one, so each rank uses up the rank below and then draws on the one above.
        """
        spare, ring = self.spare, len(self.spare)
        below = spare[first - 1]
        for middle in range(first, RANKS, 2):
            short = self.wanted[middle] - below
            below = spare[(middle + 1) % ring]
            if short > 0:
                below -= short
                if below < 0:
                    return True
        return False


class Steps:
    """Makes and unmakes moves, keeping the supply and a table of the layouts that have failed.

    A layout's key is the sum of the weights of the cards that have gone. A slot of the table is two
    numbers: a key, and the size of the stock * RANKS + the rank on the pile when it failed.
    """

    def __init__(self, position: "Rules", slots: int) -> None:
        self.position = position
        self.supply = Supply(position)
        self.top = rank(position.waste[-1])
        self.key = 0
        self.slots = slots - _TO_PRIME
        self.seen = [[-1] * (2 * _ROW) for _ in range(slots // _ROW)]
        # A bit for each card. Golf has too many for a small integer, but a digit counts a column.
        self.weights = [
            1 << place if isinstance(position, TriPeaks) else (DEPTH + 1) ** (place % COLUMNS)
            for place in range(len(position.covers))
        ]

    def apply(self, move: "Move") -> None:
        self.supply.spare[self.top] -= 1
        self.position.apply(move)
        self.top = rank(self.position.waste[-1])
        if move != TURN:
            self.supply.wanted[self.top] -= 1
            self.key += self.weights[move]

    def take_back(self, move: "Move") -> None:
        played = self.top
        self.position.take_back(move)
        self.top = rank(self.position.waste[-1])
        self.supply.spare[self.top] += 1
        if move != TURN:
            self.supply.wanted[played] += 1
            self.key -= self.weights[move]
        else:  # the turn is tried last, so everything has failed from here
            row, at = self.slot()
            row[at], row[at + 1] = self.key, len(self.position.stock) * RANKS + self.top

    def worth_trying(self) -> "list[Move]":
        """The legal moves, less any that have failed from this layout with as large a stock."""
        position = self.position
        row, at = self.slot()
        if row[at] == self.key:
            stock, top = divmod(row[at + 1], RANKS)
            if stock >= len(position.stock):
                return [] if top == self.top else position.gains()
        moves = position.gains()
        if position.stock:
            moves.append(TURN)
        return moves

    def slot(self) -> tuple[list[int], int]:
        slot = self.key % self.slots
        return self.seen[slot // _ROW], slot % _ROW * 2
