"""The text of a page: adafruit_display_text wraps and sets it, and a GridLayout places it.

The libraries make kilobytes of garbage for each line, so a page is drawn a line in each step.
"""

from adafruit_display_text import wrap_text_to_pixels
from adafruit_display_text.label import Label
from adafruit_displayio_layout.layouts.grid_layout import GridLayout
from bitmaptools import blit
from displayio import Bitmap, Group, TileGrid

from engine import const
from solitaire.device.size import WIDTH
from solitaire.drawing.font import LINE_HEIGHT
from solitaire.drawing.text import INKS
from solitaire.scene import FLUSH_LEFT, FLUSH_RIGHT, LOUD, PLAIN, QUIET
from solitaire.screens.fonts import load_font
from solitaire.screens.headed import BODY_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from adafruit_bitmap_font.pcf import PCF

MARGIN = const(4)
BODY_WIDTH = WIDTH - 2 * MARGIN + 1  # a line ends in a blank pixel
_HEADING_TOP = const(2)
_WORDS_AT_ONCE = const(12)  # wrapping makes garbage by the square of the words that it is given


class Line(Group):
    """A label's glyphs on one small bitmap. The label itself would keep 100 bytes for each."""

    def __init__(self, label: Label, tone: int) -> None:
        super().__init__()
        self.text = label.text
        self.width, self.height = label.width, LINE_HEIGHT
        canvas = Bitmap(label.width or 1, LINE_HEIGHT, 2)
        glyphs: Any = label[0]
        for glyph in glyphs:
            blit(canvas, glyph.bitmap, glyph.x, 0)
        self.append(TileGrid(canvas, pixel_shader=INKS[tone]))

    def resize(self, width: int, height: int) -> None:
        """A grid offers the whole cell, but a line keeps its own size."""


class Grid(GridLayout):
    """Rows of three cells: a line's alignment is also its column."""

    text: str  # set where the lines are to be read out as a whole

    def __init__(self, x: int, y: int, width: int, rows: int, pitch: int = LINE_HEIGHT) -> None:
        super().__init__(x, y, width, rows * pitch, (3, rows))

    def write(self, font: "PCF", text: str, row: int, align: int, tone: int) -> None:
        """It shows after `layout_cells`. The font must have its glyphs loaded."""
        if text:
            line = Line(Label(font, text=text), tone)
            self.add_content(line, (align, row), (1, 1), (align / FLUSH_RIGHT, 0), False)


class Page(Group):
    """Each part loads a font and lets it go: a page's glyphs are as large as its lines."""

    def heading(self, title: str, aside: str = "") -> "Iterator[None]":
        """Draw it last, so that it adds nothing to the peak. It is still read out first."""
        yield
        font = load_font("bold", title + aside)
        grid = Grid(MARGIN, _HEADING_TOP, BODY_WIDTH, 1)
        grid.write(font, title, 0, FLUSH_LEFT, LOUD)
        grid.write(font, aside, 0, FLUSH_RIGHT, QUIET)
        grid.layout_cells()  # type: ignore[no-untyped-call]
        self.insert(0, grid)

    def column(
        self,
        lines: list[str],
        align: int = FLUSH_LEFT,
        tone: int = PLAIN,
        x: int = MARGIN,
        width: int = BODY_WIDTH,
    ) -> "Iterator[None]":
        yield
        font = load_font("plain", "".join(lines))
        yield from self.fill(Grid(x, BODY_TOP, width, len(lines)), font, lines, align, tone)

    def paragraph(self, text: str, x: int = MARGIN, y: int = BODY_TOP) -> "Iterator[None]":
        """Wrapped at the right of the screen. A newline starts a new line."""
        yield
        font = load_font("plain", text + " -")  # with what wrapping may add
        lines: list[str] = []
        for part in text.split("\n"):
            words = part.split(" ")
            for start in range(0, len(words), _WORDS_AT_ONCE):
                yield
                unfinished = [lines.pop()] if start else []
                some = " ".join(unfinished + words[start : start + _WORDS_AT_ONCE])
                lines += wrap_text_to_pixels(some, WIDTH - 1 - x, font)
        yield from self.fill(Grid(x, y, WIDTH - x, len(lines)), font, lines, FLUSH_LEFT, PLAIN)

    def fill(
        self, grid: Grid, font: "PCF", lines: list[str], align: int, tone: int
    ) -> "Iterator[None]":
        for row, line in enumerate(lines):
            if line:
                yield
                grid.write(font, line, row, align, tone)
        grid.layout_cells()  # type: ignore[no-untyped-call]
        grid.text = "\n".join(lines)
        self.append(grid)
