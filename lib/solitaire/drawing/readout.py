"""Figures from the real board, to check the emulator's."""

import gc
import sys

from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.colours import INK, TEXT
from solitaire.drawing.text import BAR_HEIGHT, Text, ink

_FOOT = HEIGHT - BAR_HEIGHT + 1


class Readout:
    def __init__(self) -> None:
        self.text = Text(0, _FOOT, WIDTH, paper=ink(TEXT, INK))
        self._frame_ms = 0
        self._stale = True

    def time_frame(self, milliseconds: int) -> None:
        """Note how long the step that answered a press has taken."""
        self._frame_ms, self._stale = milliseconds, True

    def update(self, at_foot: bool) -> bool:
        """True if it has changed."""
        y = _FOOT if at_foot else 0
        if not self._stale and y == self.text.y:
            return False
        self._stale, self.text.y = False, y
        free = gc.mem_free()  # type: ignore[attr-defined]
        version = ".".join([str(part) for part in sys.implementation.version[:3]])
        self.text.show(f"{free} free\n{self._frame_ms} ms\nv{version}")
        return True
