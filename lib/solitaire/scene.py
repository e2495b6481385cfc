"""What a table shows, as plain data: games describe it, the controls read it, drawing draws it."""

from collections import namedtuple

from engine import const

CARD_HEIGHT = const(27)

# What a sprite can show besides a card's face.
BACK = const(52)
EMPTY = const(53)
REDEAL = const(54)

# A spot is where the cursor can be: a card, or TOP + a pile's number for the top of that pile.
TOP = const(64)
STOCK = const(TOP)  # every game's first pile
NOWHERE = const(-1)

# The inks of text, and how many halves of the spare width go before a line.
PLAIN = const(0)
LOUD = const(1)
QUIET = const(2)
FLUSH_LEFT = const(0)
CENTRED = const(1)
FLUSH_RIGHT = const(2)

# cards: from the bottom up, with NO_CARD for a hole. A copy, since two moments get compared.
# xs, ys: the places of those that show. With fewer places than cards, the top ones show.
# free: those drawn bright. face_down: those that show their backs. mark: what shows when empty.
Pile = namedtuple("Pile", "cards xs ys free face_down mark")


def stock(cards: list[int], x: int, y: int, ready: bool = True, mark: int = EMPTY) -> Pile:
    """Face down and squared up; dark unless it is ready to be dealt from."""
    cards = cards[:]
    return Pile(cards, bytes((x,)), bytes((y,)), cards if ready else (), cards, mark)


def heap(cards: list[int], x: int, y: int, free: bool = False, mark: int = EMPTY) -> Pile:
    """Face up and squared up."""
    return Pile(cards[:], bytes((x,)), bytes((y,)), cards[-1:] if free else (), (), mark)


def column(cards: list[int], x: int, y: int, pitch: int) -> Pile:
    """Face up and fanned downward by 13 pixels at most, with the top card free."""
    places = max(1, len(cards))
    ys = bytes(range(y, y + places * pitch, pitch))
    return Pile(cards[:], bytes((x,)) * places, ys, cards[-1:], (), EMPTY)


def pile_of(piles: list[Pile], spot: int) -> int:
    if spot >= TOP:
        return spot - TOP
    index = 0
    for pile in piles:
        if spot in pile[0]:
            break
        index += 1
    return index


def locate(piles: list[Pile], spot: int) -> tuple[int, int]:
    """The top left corner of a spot."""
    if spot >= TOP:
        pile = piles[spot - TOP]
    else:
        for pile in piles:  # as pile_of, but every move locates every spot
            if spot in pile[0]:
                break
    cards, xs, ys, _, _, _ = pile
    count = len(cards)
    place = count - 1 if spot >= TOP else cards.index(spot)
    if count > len(xs):
        place -= count - len(xs)
    return (xs[place], ys[place]) if place > 0 else (xs[0], ys[0])
