"""The cards as Klondike's search holds them: moved without checks, and with no turns.

The waste and the stock are one row, the talon, of which the first `time` cards have been turned.
The key has a number for each suit, with two bits for each card: 0 if the search has not moved it,
1 at home, and 2 or 3 on a column.
"""

from engine import const
from engine.klondike import FOUNDATIONS, KINGS, STOCK, WASTE, Rules
from engine.solvers.search import Search

# A step taken is its move, and these above it.
SOURCE = const(8)
_PLACE = const(12)
FLIPPED = const(1 << 17)
_MARK = const(18)
_TIME = const(20)


class Steps(Search):
    complete = False  # whether every legal move is tried, so that failing is a proof

    def _number_places(self, start: Rules) -> None:
        """Take over a position's piles."""
        self.DRAW = start.DRAW
        self.piles, self.hidden, self.where = start.piles, start.hidden, start.where
        self.time = len(self.piles[WASTE])
        self.talon = self.piles[WASTE]
        for card in reversed(self.piles[STOCK]):
            self.talon.append(card)
            self.where[card] = WASTE
        self.key = [0] * 4

    def _shift(self, source: int, at: int, target: int) -> None:
        pile, where = self.piles[source], self.where
        cards = pile[at:]
        del pile[at:]
        self.piles[target] += cards
        for card in cards:
            where[card] = target

    def _take(self, move: int) -> int:
        """Make a move, and return what undoes it."""
        card = move >> 2
        if move >= KINGS:
            card, target = 48 + (move - KINGS >> 3), move & 7
        elif move & 3:
            red = card + 1 >> 1 & 1
            target = self.where[(card & ~3) + (6 + red if move & 2 else 5 - red)]
        else:
            target = FOUNDATIONS + (card & 3)
        source = self.where[card]
        at = self.piles[source].index(card)
        # Which of two like cards it lies on seldom matters, so only a proof tells them apart.
        mark = 1 if target >= FOUNDATIONS else 2 + (move & self.complete)
        mark ^= self.key[card & 3] >> (card >> 2) * 2 & 3
        self.key[card & 3] ^= mark << (card >> 2) * 2
        move |= source << SOURCE | at << _PLACE | mark << _MARK | self.time << _TIME
        if source == WASTE:
            self.time = at
            self.piles[target].append(self.talon.pop(at))
            self.where[card] = target
            return move
        self._shift(source, at, target)
        if source < FOUNDATIONS and 0 < at == self.hidden[source]:
            self.hidden[source] -= 1
            move |= FLIPPED
        return move

    def take_back(self, step: int) -> None:
        card = step & 255
        card = card >> 2 if card < KINGS else 48 + (card - KINGS >> 3)
        source, target = step >> SOURCE & 15, self.where[card]
        self.key[card & 3] ^= (step >> _MARK & 3) << (card >> 2) * 2
        self.time = step >> _TIME
        if source == WASTE:
            self.talon.insert(step >> _PLACE & 31, self.piles[target].pop())
            self.where[card] = WASTE
        else:
            self._shift(target, self.piles[target].index(card), source)
            if step & FLIPPED:
                self.hidden[source] += 1
