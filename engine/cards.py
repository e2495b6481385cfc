"""Cards and numbered deals.

A card is rank * 4 + suit: ranks 0 (ace) to 12 (king), suits clubs, diamonds, hearts, spades.
"""

from engine import const

NO_CARD = const(255)
LAST_DEAL = const(999_999)


def shuffled(deal: int) -> bytes:
    """The 52 cards of a numbered deal, in dealing order (Microsoft FreeCell's shuffle)."""
    if not 1 <= deal <= LAST_DEAL:
        raise ValueError(f"deal {deal} is not from 1 to {LAST_DEAL}")
    cards = list(range(52))
    state = deal
    for last in range(51, 0, -1):
        state = (state * 214013 + 2531011) & 0x7FFFFFFF
        other = (state >> 16) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    cards.reverse()
    return bytes(cards)
