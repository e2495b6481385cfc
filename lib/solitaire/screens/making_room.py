"""Fits a table above its result."""

from engine import const
from engine.cards import NO_CARD
from solitaire.drawing.text import Text
from solitaire.scene import CARD_HEIGHT, Pile, shown_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.drawing.stage import Stage

_READABLE = const(11)  # the part of a card that gives its rank and suit


def squeezed(pile: Pile, room: int) -> Pile:
    """The pile closed up, if need be, until its free cards can be read within `room`."""
    ys, shown = pile.ys, shown_cards(pile)
    lowest = max([0] + [ys[at] for at in range(len(shown)) if shown[at] in pile.free])
    room -= _READABLE
    if lowest <= room:
        return pile
    top = min(ys[0], room)
    ys = bytes([top + (y - ys[0]) * (room - top) // max(1, lowest - ys[0]) for y in ys])
    return Pile(pile.cards, pile.xs, ys, pile.free, pile.face_down, pile.mark)


def bring_forward(stage: "Stage", piles: list[Pile]) -> None:
    """Each pile that is about to be closed up, as it may then meet the foot of one above it."""
    group = stage.group
    for index in range(len(piles)):
        if piles[index] != stage.piles[index]:
            for sprite in stage.placed[index]:
                if sprite is not None:
                    group.append(group.pop(group.index(sprite)))


def under_cards(text: Text, piles: list[Pile], width: int) -> bool:
    left, right, bottom = text.inked
    for pile in piles:
        for card, x, y in zip(shown_cards(pile), pile.xs, pile.ys):  # noqa: B905
            beside = text.x + right <= x or x + width <= text.x + left
            if card != NO_CARD and not beside and -CARD_HEIGHT < y - text.y < bottom:
                return True
    return False
