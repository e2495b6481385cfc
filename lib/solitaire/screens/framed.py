"""A screen with a dark bar along the top, and a message along the bottom."""

from solitaire.screen import Screen
from solitaire.sheet import SHADE, panel
from solitaire.text import CENTRED, GOLD, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class Framed(Screen):
    def __init__(self, app: "App", title: str = "", message: str = "") -> None:
        super().__init__(app, (0, 115, 160, 13))
        self.group.append(panel(0, 0, 160, 14, SHADE))
        if title:
            self.add(Text(0, 2, 160, 1, CENTRED, GOLD), title)
        self.message = self.add(Text(1, 117, 159, 1, CENTRED), message)
