"""Golf and TriPeaks: clear the layout onto one pile, each card a rank above or below the last."""

from engine import const
from engine.cards import ACE, KING, NO_CARD, PACK, RANKS, rank
from engine.clearing import Clearing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.position import Line, Move

    # A layout's rows, from the back: how far each card is from the left edge, in half cards.
    Shape = Sequence[Sequence[int]]

# Any other move is the place of a card in the layout, which is also its place in the deck.
# So a layout has 35 cards at most.
TURN = const(35)

COLUMNS = 7  # of Golf; the table has room for no more
DEPTH = 5

# TriPeaks' points.
_TURN_COST = const(5)
_FOR_A_PEAK = const(15)  # and twice that for the last

GONE = NO_CARD  # in `covers`, for a card that has been played


def overlaps(shape: "Shape") -> list[bytes]:
    """For each place, those that it lies on: in the row behind, and within half a card."""
    beneath: list[bytes] = []
    behind: Sequence[int] = ()
    for row in shape:
        first = len(beneath) - len(behind)
        for across in row:
            near = [first + at for at in range(len(behind)) if abs(behind[at] - across) <= 1]
            beneath.append(bytes(near))
        behind = row
    return beneath


class Rules(Clearing):
    """Golf: columns of cards, all face up."""

    WRAPS = False  # whether king and ace meet
    SHAPE: "Shape" = (range(0, 2 * COLUMNS, 2),) * DEPTH
    BENEATH = overlaps(SHAPE)

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        places = len(self.BENEATH)
        self.waste = [deck[places]]  # the pile
        self.stock = list(reversed(deck[places + 1 :]))
        self.covers = bytearray(places)  # how many cards lie on each, or GONE
        self._partners = [b""] * RANKS  # the places that fit on each rank, last dealt first
        for place in range(places):
            for other in self.BENEATH[place]:
                self.covers[other] += 1
            for beside in self.neighbours(rank(deck[place])):
                self._partners[beside] = bytes((place,)) + self._partners[beside]

    def neighbours(self, middle: int) -> tuple[int, ...]:
        """The ranks that go on a rank."""
        below, above = (middle - 1) % RANKS, (middle + 1) % RANKS
        if middle == ACE and not self.WRAPS:
            return (above,)
        if middle == KING and not self.WRAPS:
            return (below,)
        return below, above

    def gains(self) -> "list[Move]":
        """The free cards that fit the top of the pile."""
        moves = []
        for place in self._partners[rank(self.waste[-1])]:
            if not self.covers[place]:
                moves.append(place)
        return moves

    def legal_moves(self) -> "list[Move]":
        return self.gains() + ([TURN] if self.stock and self.left() else [])

    def apply(self, move: "Move") -> None:
        if move == TURN:
            self.waste.append(self.stock.pop())
        else:
            self.waste.append(self.deck[move])
            self.covers[move] = GONE
            for place in self.BENEATH[move]:
                self.covers[place] -= 1

    def take_back(self, move: "Move") -> None:
        if move == TURN:
            self.stock.append(self.waste.pop())
        else:
            self.waste.pop()
            self.covers[move] = 0
            for place in self.BENEATH[move]:
                self.covers[place] += 1

    def won(self) -> bool:
        return not self.left()

    def left(self) -> int:
        return PACK - len(self.waste) - len(self.stock)

    def stuck(self) -> bool:
        """No free card fits the pile's top, or any card that is still to be turned."""
        for card in self.waste[-1:] + self.stock:
            for place in self._partners[rank(card)]:
                if not self.covers[place]:
                    return False
        return True


class TriPeaks(Rules):
    """Three peaks, whose covered cards are face down."""

    WRAPS = True
    SHAPE = (
        (3, 9, 15),
        (2, 4, 8, 10, 14, 16),
        (1, 3, 5, 7, 9, 11, 13, 15, 17),
        (0, 2, 4, 6, 8, 10, 12, 14, 16, 18),
    )
    BENEATH = overlaps(SHAPE)

    def points(self, moves: "Line") -> tuple[int, int]:
        """The nth card of a run earns n, and a turn ends the run."""
        earned = lost = run = 0
        standing = peaks = len(self.SHAPE[0])  # their tops are the first places
        for move in moves:
            run = 0 if move == TURN else run + 1
            earned += run
            if move == TURN:
                lost += _TURN_COST
            elif move < peaks:
                standing -= 1
                earned += _FOR_A_PEAK if standing else 2 * _FOR_A_PEAK
        return earned, lost
