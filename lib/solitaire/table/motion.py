"""Animations. Each yields a frame at a time, and ends at once when the table is in a hurry."""

from engine import const
from engine.cards import NO_CARD
from solitaire.settings import ANIMATION
from solitaire.sheet import BACK, CARD_HEIGHT
from solitaire.table.cards import DIM
from solitaire.table.layout import FIRST_SLOT, STOCK
from solitaire.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.table.table import Table

_SLIDE_MS = const(110)
_DEAL_MS = const(70)  # for each four cards
_CELEBRATION_MS = const(3200)
_BOUNCE_MS = const(800)


def wanted(table: "Table") -> bool:
    return bool(table.app.settings[ANIMATION]) and not table.hurry


def slide(table: "Table", duration: int = _SLIDE_MS) -> "Iterator[None]":
    """Fly what has been launched. Even unanimated, the cards get a frame before the words do."""
    app = table.app
    began, percent = app.now, 30
    while percent < 100 and not table.hurry:
        table.cards.fly(percent)
        yield
        percent = 30 + 70 * elapsed(began, app.now) // duration if wanted(table) else 100
    table.cards.land()


def deal_out(table: "Table") -> "Iterator[None]":
    if not wanted(table):
        return
    cards = table.cards
    looks = cards.looks[:]
    slots = [slot for slot in range(FIRST_SLOT, table.SLOTS) if looks[slot] & DIM - 1 < BACK]
    table.cursor.outline()
    for slot in slots:
        cards.put(slot, NO_CARD)
    for first in range(0, len(slots), 4):
        for slot in slots[first : first + 4]:
            cards.slide(looks[slot] & DIM - 1, STOCK, slot)
        yield from slide(table, _DEAL_MS if len(slots) > 4 else _SLIDE_MS)
        for slot in slots[first : first + 4]:
            cards.put(slot, looks[slot])
    table.preview()


def celebrate(table: "Table") -> "Iterator[None]":
    """The four suits bounce in a wave, counting up from twos to aces."""
    app, cards = table.app, table.cards
    left, top, width, _ = table.BOX
    # Clear of the words: above a box along the bottom, or beside one at the side.
    left, floor = (26, top - CARD_HEIGHT) if width == 160 else (left + width + 2, 100)
    began = app.now
    while wanted(table) and elapsed(began, app.now) < _CELEBRATION_MS:
        age = elapsed(began, app.now)
        rank = min(13, 1 + age * 15 // _CELEBRATION_MS) % 13
        for suit in range(4):
            phase = (age + suit * 130) % _BOUNCE_MS
            height = 190 * phase // _BOUNCE_MS * (_BOUNCE_MS - phase) // _BOUNCE_MS
            cards.put(cards.first_flyer + suit, rank * 4 + suit)
            cards.place(cards.first_flyer + suit, left + suit * 25, floor - height)
        yield
    cards.land()
