"""Boxes of text that changes."""

from bitmaptools import fill_region
from displayio import Bitmap, Palette, TileGrid

from solitaire.drawing.bitmaps import palette
from solitaire.drawing.colours import ACCENT, ALARM, CLEAR, MUTED, TEXT
from solitaire.drawing.font import FONT, LINE_HEIGHT
from solitaire.scene import FLUSH_LEFT, PLAIN


def ink(colour: int, paper: int = CLEAR) -> Palette:
    """A glyph has the text's colour, that of the buttons and that of a warning."""
    return palette(paper, colour, ACCENT, ALARM)


INKS = (ink(TEXT), ink(ACCENT), ink(MUTED))  # PLAIN, LOUD and QUIET


class Text(TileGrid):
    def __init__(
        self, x: int, y: int, width: int, rows: int = 1, align: int = FLUSH_LEFT, tone: int = PLAIN
    ) -> None:
        canvas = Bitmap(width, rows * LINE_HEIGHT, 4)
        super().__init__(canvas, pixel_shader=INKS[tone], x=x, y=y)
        self.align = align
        self.tone = tone
        self.text = ""
        self.inked = (0, 0, 0)  # left, right and bottom: only this much is cleared and sent again

    def lines(self, text: str) -> list[bytes]:
        """The text broken to fit. In a box of one row, a newline is a gap."""
        canvas = self.bitmap
        if canvas.height == LINE_HEIGHT:
            return [text.replace("\n", "  ").encode()]
        return FONT.wrap(text, canvas.width)

    def show(self, text: str, tone: int = -1) -> None:
        if 0 <= tone != self.tone:
            self.tone = tone
            self.pixel_shader = INKS[tone]
        if text == self.text:
            return
        self.text = text
        canvas = self.bitmap
        assert isinstance(canvas, Bitmap)
        room = canvas.width
        left, right, y = self.inked
        if left < right:
            fill_region(canvas, left, 0, right, y, 0)
        left, right, y = room, 0, 0
        for line in self.lines(text)[: canvas.height // LINE_HEIGHT]:
            x = max(0, room - FONT.measure(line)) * self.align >> 1 if self.align else 0
            left = min(left, x)
            right = max(right, FONT.write(canvas, line, x, y))
            y += LINE_HEIGHT
        self.inked = (left, right, y)
