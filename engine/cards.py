"""Cards and numbered deals.

A face is rank * 4 + suit. With one pack a card's number is its face; with more, the rules number
the cards, and say what the face of each is.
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
ONE_PACK = bytes(range(PACK))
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


def shuffled(deal: int, pack: bytes = ONE_PACK) -> bytes:
    """The faces of a numbered deal, in dealing order (Microsoft FreeCell's shuffle)."""
    if not 1 <= deal <= LAST_DEAL:
        raise ValueError(f"deal {deal} is not from 1 to {LAST_DEAL}")
    cards = list(pack)
    state = deal
    for last in range(len(pack) - 1, 0, -1):
        state = (state * 214013 + 2531011) & 0x7FFFFFFF
        other = (state >> 16) % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    cards.reverse()
    return bytes(cards)
