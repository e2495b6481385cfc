"""The ways in which Pyramid's partner ranks can still be paired off.

Four aces and four queens can be paired in 24 ways, and so can each of the six pairs of ranks.
A set of ways is a 24-bit mask. Most lost deals have a pair of ranks with no way left.
Cards that Relaxed Pyramid leaves in the stock count as paired with each other.
"""

from engine.pyramid import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def ways_by_suits() -> list[int]:
    """For low suit * 4 + high suit (a discard's low four bits): the ways that have that pair."""
    ways = [0] * 16
    for way in range(24):
        highs = [0, 1, 2, 3]
        digits = way
        for low in range(4):
            ways[low * 4 + highs.pop(digits % (4 - low))] |= 1 << way
            digits //= 4 - low
    return ways


def rule_out(
    ways: list[int], with_suits: list[int], cards: list[int], relaxed: bool
) -> "Iterator[None]":
    """Fill `ways` for each low rank, given the cards by place: the pyramid's 28, then the rest."""
    places = [-1] * 52
    for place in range(len(cards)):
        if cards[place] < 52:
            places[cards[place]] = place
    under = [0] * 52  # for each place: the pyramid places that must be cleared first
    for place in range(20, -1, -1):
        left = place + ROW[place] + 1
        under[place] = under[left] | under[left + 1] | 3 << left

    for rank in range(6):
        yield
        lows = places[rank * 4 : rank * 4 + 4]
        highs = places[44 - rank * 4 : 48 - rank * 4]
        possible = 0xFFFFFF
        stacked = []  # for each pair inside the pyramid: its ways, its places, those under them
        for suits in range(16):
            low, high = lows[suits >> 2], highs[suits & 3]
            if (low < 0) != (high < 0):  # one has gone and the other has not
                possible &= ~with_suits[suits]
            elif 0 <= low < 28 and high < 28:
                own, beneath = 1 << low | 1 << high, under[low] | under[high]
                if relaxed and abs(ROW[low] - ROW[high]) == 1:  # it may go with the card on it
                    beneath &= ~own
                stacked.append((with_suits[suits], own, beneath))
        # A pair cannot lie under itself, nor can two pairs each lie under the other.
        for these, own, beneath in stacked:
            for those, other, other_beneath in stacked:
                if own & other_beneath and other & beneath:
                    possible &= ~(these & those)
        ways[rank] = possible
