"""Reads an analogue stick as four buttons, one step for one flick."""

from engine import const
from solitaire.device.keys import DOWN, LEFT, NONE, RIGHT, UP
from solitaire.device.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from analogio import AnalogIn

_CENTRE = const(32_768)
_PUSHED = const(17_500)  # far beyond where any stick rests
_RELEASED = const(10_000)
_REBOUND_MS = const(80)  # a stick that is let go springs past the centre


class Stick:
    def __init__(self, across: "AnalogIn", down: "AnalogIn") -> None:
        self._across = across
        self._down = down
        self.direction = NONE
        self._released_at = -1

    def read(self, now: int) -> int:
        x = self._across.value - _CENTRE
        y = self._down.value - _CENTRE
        if self.direction != NONE:
            # One push is one direction, however it wanders, until it returns or crosses over.
            along = x if self.direction in (LEFT, RIGHT) else y
            crossed = (along < 0) != (self.direction in (LEFT, UP)) and abs(along) > _RELEASED
            if crossed or max(abs(x), abs(y)) < _RELEASED:
                self.direction = NONE
                self._released_at = now
        elif self._released_at >= 0:
            if elapsed(self._released_at, now) >= _REBOUND_MS:
                self._released_at = -1
        elif abs(x) > _PUSHED and abs(x) >= abs(y):
            self.direction = LEFT if x < 0 else RIGHT
        elif abs(y) > _PUSHED:
            self.direction = UP if y < 0 else DOWN
        return self.direction
