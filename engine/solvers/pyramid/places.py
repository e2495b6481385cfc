"""How Pyramid's solver sees a position, and what a discard does to it.

The talon is the waste and then the stock, in turning order, which no redeal changes. So a position
is which cards are left and a time: pass * PASS + how far the talon has been turned. Turning only
moves time on, so the same cards at a later time are never better off.

Kings go as soon as they show, so those in the stock are left out of the talon altogether.
"""

from engine import const
from engine.cards import KING, NO_CARD, RANKS, rank, suit
from engine.pyramid import PAIR, discard
from engine.solvers.pyramid.pairings import Pairings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Move
    from engine.pyramid import Rules

TALON = const(28)  # the talon's places are numbered on from the pyramid's
PASS = const(32)  # the time that a pass takes: more than the talon has cards

# The places of each row that has another in front.
_ROW_1 = const(0b1)
_ROW_2 = const(0b11 << 1)
_ROW_3 = const(0b111 << 3)
_ROW_4 = const(0b1111 << 6)
_ROW_5 = const(0b11111 << 10)
_ROW_6 = const(0b111111 << 15)


def uncovered(pyramid: int) -> int:
    """The places with no card on them. A place in row N lies under those N and N + 1 further on."""
    either = pyramid | pyramid >> 1
    return pyramid & ~(
        (either >> 1 & _ROW_1)
        | (either >> 2 & _ROW_2)
        | (either >> 3 & _ROW_3)
        | (either >> 4 & _ROW_4)
        | (either >> 5 & _ROW_5)
        | (either >> 6 & _ROW_6)
    )


class Places:
    """The cards of the position that a search starts from, by place."""

    def __init__(self, start: "Rules") -> None:
        talon = start.waste + [card for card in reversed(start.stock) if rank(card) != KING]
        self.relaxed = start.RELAXED
        self.cards = bytes(start.pyramid) + bytes(talon)
        self.ranks = bytes(map(rank, self.cards))
        self.suits = bytes(map(suit, self.cards))
        self.by_rank = [0] * RANKS  # masks of the pyramid
        for place in range(TALON):
            if self.cards[place] != NO_CARD:
                self.by_rank[self.ranks[place]] |= 1 << place
        # For each place, those of the pyramid that pair with it. A king has none.
        self.partners = [self.by_rank[PAIR - each] if each < KING else 0 for each in self.ranks]
        self.buried_kings = 0  # a mask of the talon: those in the waste
        for index in range(len(start.waste)):
            if self.ranks[TALON + index] == KING:
                self.buried_kings |= 1 << index
        self.pyramid = sum(self.by_rank)
        self.talon = (1 << len(talon)) - 1
        self.time = start.pass_number * PASS + len(start.waste)

    def full_worth(self) -> int:
        """The worth of a line that takes every card."""
        return bin(self.pyramid).count("1") + bin(self.talon & ~self.buried_kings).count("1")

    def discards(self, taken: bytes) -> "list[Move]":
        """The moves for some places, two by two."""
        cards = [self.cards[place] for place in taken]
        return [discard(cards[at], cards[at + 1]) for at in range(0, len(cards), 2)]


class Node:
    """The position in hand. It changes in place, since a board is slow to find memory."""

    def __init__(self, places: Places, ways: list[int]) -> None:
        self.places = places
        self.pairings = Pairings(ways, places.ranks, places.suits)
        self.pyramid = places.pyramid  # a mask, with bit N set while place N has its card
        self.talon = places.talon  # a mask, with bit N for place TALON + N
        self.time = places.time
        self.worth = 0  # the cards taken, but not the talon's kings; relaxed, none of the talon
        self.cleared_in = 0  # the pass in which the pyramid went, once it has
        self.taken: list[int] = []  # the places of each pair so far, the lower card's first
        self._history: list[int] = []
        self._take_kings()

    def apply(self, time: int, place: int, other: int) -> None:
        """Turn until a time, and discard the cards at two places."""
        self._history.append(self.pyramid)
        self._history.append(self.talon)
        self._history.append(self.worth)
        if self.places.ranks[place] > self.places.ranks[other]:
            place, other = other, place
        self.pairings.pair(place, other)
        self._take(place)
        self._take(other)
        self.time = time
        if time // PASS > self.places.time // PASS:  # they have shown in their turn, and gone
            self.talon &= ~self.places.buried_kings
        self._take_kings()

    def take_back(self) -> None:
        """Ready the last position for another of its steps, which will set `time` and `free`."""
        self.worth = self._history.pop()
        self.talon = self._history.pop()
        self.pyramid = self._history.pop()
        self.taken.pop()
        self.pairings.take_back(self.taken.pop())
        if self.pyramid:
            self.cleared_in = 0

    def _take(self, place: int) -> None:
        self.taken.append(place)
        if place < TALON:
            self.pyramid ^= 1 << place
            self.worth += 1
        else:
            self.talon ^= 1 << (place - TALON)
            self.worth += not self.places.relaxed

    def _take_kings(self) -> None:
        """Discard those that show, in the pyramid and then on the waste."""
        self.free = uncovered(self.pyramid)
        while kings := self.free & self.places.by_rank[KING]:
            self.pyramid ^= kings & -kings  # the first of them
            self.worth += 1
            self.free = uncovered(self.pyramid)
        while self.time % PASS:  # back to the top of the waste, past cards gone and kings
            top = 1 << (self.time % PASS - 1)
            if self.talon & top & ~self.places.buried_kings:
                break
            self.talon &= ~top
            self.time -= 1
        if not (self.pyramid or self.cleared_in):
            self.cleared_in = self.time // PASS
