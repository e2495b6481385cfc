"""A screen whose heading is a label in the bold font."""

from adafruit_display_text.label import Label

from solitaire.screens.bold_font import bold_font
from solitaire.screens.framed import Framed
from solitaire.text import YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class Headed(Framed):
    def __init__(self, app: "App", message: str) -> None:
        super().__init__(app, "", message)
        self.font = bold_font()

    def label(self, words: str, x: int, y: int, colour: int = YELLOW, scale: int = 1) -> Label:
        """A label whose capitals are centred on y."""
        self.font.load_glyphs(words)  # from inside the label, this could exhaust the stack
        return Label(self.font, text=words, x=x, y=y, color=colour, scale=scale)
