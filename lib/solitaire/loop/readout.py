"""Figures from the real board, to check the estimates."""

import gc
import sys

from displayio import Group

from solitaire.device.hardware import Hardware
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.device.ticks import elapsed
from solitaire.drawing.bars import BAR_HEIGHT, Bar
from solitaire.drawing.colours import INK, TEXT
from solitaire.drawing.text import ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.loop.director import Director

_FOOT = HEIGHT - BAR_HEIGHT + 1


class View:
    def __init__(self, hardware: Hardware) -> None:
        self.ticks = hardware.ticks
        self.group = Bar(0, _FOOT, WIDTH, ink(TEXT, INK))
        self._frame_ms = 0
        self.stale = True

    def time_frame(self, began: int) -> None:
        """Note how long the step that answered a press has taken."""
        self._frame_ms = elapsed(began, self.ticks())
        self.stale = True

    def update(self, director: "Director") -> bool:
        """It lies over the table's usual keys. While the foot has other words, it is at the top."""
        table, y = director.table, 0
        if table and director.screen is table:
            prompt = table.controls.prompt
            y = 0 if prompt.loud or prompt.news else _FOOT
        if not self.stale and y == self.group.y:
            return False
        self.stale, self.group.y = False, y
        gc.collect()
        free = gc.mem_free()  # type: ignore[attr-defined]
        version = ".".join([str(part) for part in sys.implementation.version[:3]])
        self.group.show(f"{free} free\n{self._frame_ms} ms\nv{version}")
        return True


def switch(readout: View | None, hardware: Hardware, root: Group) -> View | None:
    """Take away the one that shows, or else put one over the screen."""
    if readout:
        root.pop()
        hardware.display.refresh()
        return None
    readout = View(hardware)
    root.append(readout.group)
    return readout
