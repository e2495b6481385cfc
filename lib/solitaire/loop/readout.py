"""Figures from the real board, to check the estimates."""

import gc
import sys

from solitaire.device.hardware import Hardware
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.device.ticks import elapsed
from solitaire.drawing.colours import INK, TEXT
from solitaire.drawing.text import BAR_HEIGHT, Text, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.loop.director import Director

_FOOT = HEIGHT - BAR_HEIGHT + 1


class Readout:
    def __init__(self, hardware: Hardware) -> None:
        self._ticks = hardware.ticks
        self.text = Text(0, _FOOT, WIDTH, paper=ink(TEXT, INK))
        self._frame_ms = 0
        self._stale = True

    def time_frame(self, began: int) -> None:
        """Note how long the step that answered a press has taken."""
        self._frame_ms = elapsed(began, self._ticks())
        self._stale = True

    def update(self, director: "Director") -> bool:
        """It lies over the table's usual keys. While the foot has other words, it is at the top."""
        table, y = director.table, 0
        if table and director.screen is table:
            prompt = table.controls.prompt
            y = 0 if prompt.loud or prompt.news else _FOOT
        if not self._stale and y == self.text.y:
            return False
        self._stale, self.text.y = False, y
        gc.collect()  # only so that the figure leaves garbage out
        free = gc.mem_free()  # type: ignore[attr-defined]
        version = ".".join([str(part) for part in sys.implementation.version[:3]])
        self.text.show(f"{free} free\n{self._frame_ms} ms\nv{version}")
        return True
