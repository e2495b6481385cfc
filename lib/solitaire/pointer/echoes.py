"""Tells a touch that is meant from one that only follows the last: an echo of it.

Every time here is an event's own, however late the event was handled.
"""

from engine import const
from solitaire.device.ticks import DOUBLE_TAP_MS, within
from solitaire.pointer.areas import BESIDE, NEAR, apart, gap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solitaire.pointer.areas import Area, Point

QUICK_MS = const(300)  # from lifting to landing, in a double tap where no card is at stake
HABIT_MS = const(1500)  # to reach a card's partner, for one who expects to tap both


class Tap:
    """What one did, for judging the next."""

    def __init__(self, screen: "Any", point: "Point", landed: int, lifted: int) -> None:
        self.screen = screen
        self.point = point
        self.landed, self.lifted = landed, lifted
        self.is_spent = True  # what was under the finger has changed, so a second tap does nothing
        self.has_played = False  # it moved a card, but not as the stock does
        self.has_turned = False  # it was on the stock
        self.unasked: Area | None = None  # its card's partner or new place, which took no tap

    def is_recent(self, at: int) -> bool:
        return within(self.landed, at, DOUBLE_TAP_MS) or within(self.lifted, at, QUICK_MS)

    def is_doubled(self, point: "Point", at: int, at_table: bool) -> bool:
        """Menus and the stock take the next tap sooner than cards do."""
        if apart(self.point, point) > NEAR:
            return False
        if self.has_played or (at_table and not self.has_turned):
            return self.is_recent(at)
        return within(self.lifted, at, QUICK_MS)

    def is_completed(self, point: "Point", at: int) -> bool:
        """Whether a tap names the other end of the move that this one has already made."""
        place = self.unasked
        return (
            place is not None and gap(place, point) <= BESIDE and within(self.lifted, at, HABIT_MS)
        )
