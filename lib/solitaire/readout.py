"""Figures from the real board, to check the estimates: hold Select at power-on."""

import gc
import sys

from solitaire.sheet import panel
from solitaire.text import Text
from solitaire.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class Readout:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._text = Text(2, 118, 158)
        app.root.append(panel(0, 118, 160, 10, 0))
        app.root.append(self._text)
        self._frame_ms = 0
        self._stale = True

    def time_frame(self) -> None:
        """Note how long the step that answered a press has taken."""
        self._frame_ms = elapsed(self._app.now, self._app.hardware.ticks())
        self._stale = True

    def update(self) -> bool:
        if not self._stale:
            return False
        self._stale = False
        gc.collect()
        free = gc.mem_free()  # type: ignore[attr-defined]
        version = ".".join([str(part) for part in sys.implementation.version[:3]])
        self._text.show(f"{free} free\n{self._frame_ms} ms\nv{version}")
        return True
