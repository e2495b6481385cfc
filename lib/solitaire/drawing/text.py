"""Words on the screen, copied from a strip of glyphs."""

from bitmaptools import fill_region
from displayio import Bitmap, Palette, TileGrid

from engine import const
from solitaire.drawing.bitmaps import palette
from solitaire.drawing.colours import ACCENT, ALARM, CLEAR, MUTED, TEXT
from solitaire.drawing.font import FONT, LINE_HEIGHT, Font
from solitaire.scene import FLUSH_LEFT, PLAIN
from solitaire.words import reworded

BAR_HEIGHT = const(12)  # of a line on paper
BAR_MARGIN = const(4)


def ink(colour: int, paper: int = CLEAR) -> Palette:
    """A glyph has the text's colour, that of the buttons and that of a warning."""
    return palette(paper, colour, ACCENT, ALARM)


INKS = (ink(TEXT), ink(ACCENT), ink(MUTED))  # PLAIN, LOUD and QUIET


class Text(TileGrid):
    """A box of text that can change. On `paper` it is a bar: a line that hides what is behind."""

    def __init__(
        self,
        x: int,
        y: int,
        width: int,
        rows: int = 1,
        align: int = FLUSH_LEFT,
        tone: int = PLAIN,
        font: Font = FONT,
        paper: Palette | None = None,
        height: int = BAR_HEIGHT,
    ) -> None:
        is_bar = paper is not None
        canvas = Bitmap(width, height if is_bar else rows * LINE_HEIGHT, 4)
        super().__init__(canvas, pixel_shader=INKS[tone] if paper is None else paper, x=x, y=y)
        self.font, self.is_bar = font, is_bar
        self._align, self._tone = align, tone
        self.text = ""
        self.inked = (0, 0, 0)  # left, right and bottom: only this much is cleared and sent again

    def lines(self, text: str) -> list[bytes]:
        """The text broken to fit. In a box of one row, a newline is a gap."""
        canvas = self.bitmap
        if canvas.height < 2 * LINE_HEIGHT:
            return [text.encode().replace(b"\n", b"  ")]
        return self.font.wrap(text, canvas.width)

    def show(self, text: str, tone: int = -1) -> None:
        if 0 <= tone != self._tone:
            self._tone = tone
            self.pixel_shader = INKS[tone]
        text = reworded(text)
        if text == self.text:
            return
        self.text = text
        canvas, font = self.bitmap, self.font
        assert isinstance(canvas, Bitmap)
        left, right, y = self.inked
        if left < right:
            fill_region(canvas, left, 0, right, y, 0)
        left, right, y = canvas.width, 0, int(self.is_bar)
        for line in self.lines(text)[: canvas.height // LINE_HEIGHT]:
            x = BAR_MARGIN * self.is_bar
            if self._align:
                x = max(0, canvas.width - font.measure(line)) * self._align >> 1
            left = min(left, x)
            right = max(right, font.write(canvas, line, x, y))
            y += LINE_HEIGHT
        self.inked = (left, right, y)
