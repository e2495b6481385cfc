"""What a table shows, as plain data: games describe it, the controls read it, drawing draws it."""

from collections import namedtuple

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import NamedTuple

    from engine.cards import Card

    Spot = int

CARD_HEIGHT = const(27)
EDGE = const(2)  # how much shows of a covered card that is not to be read

# What a sprite can show besides a face. A card is neither: the rules give each its face.
BACK = const(52)
EMPTY = const(53)
REDEAL = const(54)
EDGES = const(55)  # of several backs in a column

# A spot is where the cursor can be: a card, or the top of a pile, which may be empty.
_FIRST_TOP = const(120)
NOWHERE = const(-1)

# The inks of text, and how many halves of the spare width go before a line.
PLAIN = const(0)
LOUD = const(1)
QUIET = const(2)
FLUSH_LEFT = const(0)
CENTRED = const(1)
FLUSH_RIGHT = const(2)

if TYPE_CHECKING:

    class Pile(NamedTuple):
        cards: bytes  # from the bottom up, with NO_CARD for a hole
        xs: bytes  # the places of those that show; with fewer places than cards, the top ones show
        ys: bytes
        free: bytes  # the cards that are drawn bright
        face_down: bytes
        mark: int  # what shows when it is empty, or NO_CARD
        is_tucked: bool  # only the top half of it shows

else:
    Pile = namedtuple("Pile", "cards xs ys free face_down mark is_tucked")


def spread(
    cards: "Iterable[Card]",
    xs: "Iterable[int]",
    ys: "Iterable[int]",
    free: "Iterable[Card]" = b"",
    face_down: "Iterable[Card]" = b"",
    mark: int = EMPTY,
    is_tucked: bool = False,
) -> Pile:
    """Any pile. It keeps copies, since two moments get compared."""
    return Pile(bytes(cards), bytes(xs), bytes(ys), bytes(free), bytes(face_down), mark, is_tucked)


def stock(
    cards: "Iterable[Card]",
    x: int,
    y: int,
    ready: bool = True,
    mark: int = EMPTY,
    is_tucked: bool = False,
) -> Pile:
    """Face down and squared up; dark unless it is ready to be dealt from."""
    cards = bytes(cards)
    return spread(cards, (x,), (y,), cards if ready else b"", cards, mark, is_tucked)


def heap(cards: "Sequence[Card]", x: int, y: int, free: bool = False, mark: int = EMPTY) -> Pile:
    """Face up and squared up."""
    return spread(cards, (x,), (y,), cards[-1:] if free else b"", b"", mark)


def column(cards: "Sequence[Card]", x: int, y: int, pitch: int) -> Pile:
    """Face up and fanned downward by 13 pixels at most, with the top card free."""
    places = max(1, len(cards))
    return spread(cards, (x,) * places, range(y, y + places * pitch, pitch), cards[-1:])


def top_of(pile_number: int) -> "Spot":
    return _FIRST_TOP + pile_number


def is_card(spot: "Spot") -> bool:
    return 0 <= spot < _FIRST_TOP


def pile_of(piles: list[Pile], spot: "Spot") -> int:
    """The number of the pile that has a spot."""
    if spot >= _FIRST_TOP:
        return spot - _FIRST_TOP
    card = bytes((spot,))  # a board finds bytes in bytes far quicker than a number
    for number in range(len(piles)):
        if card in piles[number].cards:
            return number
    raise ValueError(f"no pile has card {spot}")


def shown_cards(pile: Pile) -> bytes:
    """One for each of the pile's places that is in use."""
    return pile.cards[-len(pile.xs) :]


def locate(piles: list[Pile], spot: "Spot") -> tuple[int, int]:
    """The top left corner of a spot. A card that does not show lies under the first that does."""
    pile = piles[pile_of(piles, spot)]
    shown = shown_cards(pile)
    place = max(0, shown.find(bytes((spot,))) if is_card(spot) else len(shown) - 1)
    return pile.xs[place], pile.ys[place]
