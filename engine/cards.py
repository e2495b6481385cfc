"""Cards and numbered deals.

A card is rank * 4 + suit. Only this file does that arithmetic.
"""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    Card = int

# Ranks count from 0, so a rank is also how many cards lie under it on a foundation.
ACE = const(0)
KING = const(12)
RANKS = const(13)

CLUBS = const(0)
DIAMONDS = const(1)
HEARTS = const(2)
SPADES = const(3)
SUITS = const(4)

PACK = const(RANKS * SUITS)
NO_CARD = const(255)
LAST_DEAL = const(999_999)


def rank(card: "Card") -> int:
    return card // SUITS


def suit(card: "Card") -> int:
    return card % SUITS


def is_red(card: "Card") -> bool:
    return DIAMONDS <= card % SUITS <= HEARTS


def card_of(rank: int, suit: int) -> "Card":
    return rank * SUITS + suit


def shuffled(deal: int) -> bytes:
    """The 52 cards of a numbered deal, in dealing order (Microsoft FreeCell's shuffle)."""
    if not 1 <= deal <= LAST_DEAL:
        raise ValueError(f"deal {deal} is not from 1 to {LAST_DEAL}")
    cards = list(range(PACK))
    state = deal
    for last in range(PACK - 1, 0, -1):
        state = (state * 214013 + 2531011) & 0x7FFFFFFF
        other = (state >> 16) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    cards.reverse()
    return bytes(cards)
