"""The ways in which Pyramid's partner ranks can still be paired off.

Four aces and four queens can be paired in 24 ways, and so can each of the six pairs of ranks.
A set of ways is a mask with a bit for each, and `ways` is a list of six sets, by the lower rank.
Most lost deals have a pair of ranks with no way left. Cards that Relaxed Pyramid leaves in the
stock count as paired with each other.
"""

from engine import const
from engine.cards import NO_CARD, PACK, SUITS, card_of
from engine.pyramid import PAIR, PLACES, ROW, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from engine.cards import Card

LOW_RANKS = const(6)  # ace to six
_WAYS = const(24)
ANY_WAY = const(-1)  # a set that never narrows, for a search that may leave cards unpaired

# How many of the ways left have a pair.
IN_NONE = const(0)
IN_SOME = const(1)
IN_ALL = const(2)

_GONE = const(-1)  # the place of a card that has been discarded


def _by_suits() -> list[list[int]]:
    ways = [[0] * SUITS for _ in range(SUITS)]
    for way in range(_WAYS):
        # A way's digits, in bases 4, 3, 2 and 1, pick each low card's partner from those left.
        highs, digits = list(range(SUITS)), way
        for low in range(SUITS):
            digits, pick = divmod(digits, len(highs))
            ways[low][highs.pop(pick)] |= 1 << way
    return ways


WITH_SUITS = _by_suits()  # by the lower card's suit, then the higher's: the ways with that pair


class Pairings:
    """The ways that are left, as pairs are discarded and taken back. Cards go by their places."""

    def __init__(self, ways: list[int], ranks: bytes, suits: bytes) -> None:
        self._ways, self._ranks, self._suits = ways[:], ranks, suits
        self._history: list[int] = []

    def share(self, low: int, high: int) -> int:
        """Whether a pair is IN_NONE, IN_SOME or IN_ALL of its ranks' ways."""
        left = self._ways[self._ranks[low]]
        kept = left & WITH_SUITS[self._suits[low]][self._suits[high]]
        return IN_ALL if kept == left else IN_SOME if kept else IN_NONE

    def pair(self, low: int, high: int) -> None:
        left = self._ways[self._ranks[low]]
        self._history.append(left)
        if left != ANY_WAY:
            self._ways[self._ranks[low]] = left & WITH_SUITS[self._suits[low]][self._suits[high]]

    def take_back(self, low: int) -> None:
        self._ways[self._ranks[low]] = self._history.pop()


def possible_ways(cards: "Sequence[Card]", relaxed: bool) -> "Generator[None, None, list[int]]":
    """The ways that the cards allow as they lie. They come by place: the pyramid's, then others."""
    places = [_GONE] * PACK
    for place, card in enumerate(cards):
        if card != NO_CARD:
            places[card] = place
    over = [0] * PLACES  # for each place, a mask of those that must be cleared to free it
    for place in reversed(range(PLACES - ROWS)):
        left = place + ROW[place] + 1
        over[place] = over[left] | over[left + 1] | 1 << left | 1 << (left + 1)

    ways = []
    for low_rank in range(LOW_RANKS):
        yield
        possible = (1 << _WAYS) - 1
        inside = []  # for each pair within the pyramid: its ways, its places, and those over them
        for low_suit in range(SUITS):
            low = places[card_of(low_rank, low_suit)]
            for high_suit, these in enumerate(WITH_SUITS[low_suit]):
                high = places[card_of(PAIR - low_rank, high_suit)]
                if (low == _GONE) != (high == _GONE):
                    possible &= ~these
                elif low != _GONE and low < PLACES and high < PLACES:
                    own, above = 1 << low | 1 << high, over[low] | over[high]
                    if relaxed and abs(ROW[low] - ROW[high]) == 1:  # it may go with the card on it
                        above &= ~own
                    inside.append((these, own, above))
        # A pair cannot lie over itself, nor can two pairs each lie over the other.
        for these, own, above in inside:
            for those, other, other_above in inside:
                if own & other_above and other & above:
                    possible &= ~(these & those)
        ways.append(possible)
    return ways
