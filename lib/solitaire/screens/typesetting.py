"""The text of a page to read: adafruit_display_text draws it, and a GridLayout places it."""

import sys
from collections import namedtuple

from bitmaptools import blit
from displayio import Bitmap, Group, TileGrid

try:
    import fontio  # noqa: F401
except ImportError:  # the Japanese, Korean and Russian firmware has no room for it

    class _Fontio:
        Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")

    sys.modules["fontio"] = _Fontio  # type: ignore[assignment]

from adafruit_bitmap_font.pcf import PCF
from adafruit_display_text import wrap_text_to_pixels
from adafruit_display_text.label import Label
from adafruit_displayio_layout.layouts.grid_layout import GridLayout

from engine import const
from solitaire.device.size import WIDTH
from solitaire.drawing.font import FONT, LINE_HEIGHT
from solitaire.drawing.text import INKS
from solitaire.scene import FLUSH_LEFT, FLUSH_RIGHT, PLAIN
from solitaire.screens.headed import BODY_TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARGIN = const(4)


class Line(Group):
    """A label's letters on one bitmap. As labels, with a sprite a letter, a page takes 24 KB."""

    def __init__(self, label: Label, tone: int) -> None:
        super().__init__()
        self.text = label.text
        self.width, self.height = label.width, LINE_HEIGHT
        canvas = Bitmap(label.width or 1, LINE_HEIGHT, 2)
        letters: Any = label[0]
        for letter in letters:
            blit(canvas, letter.bitmap, letter.x, 0)
        self.append(TileGrid(canvas, pixel_shader=INKS[tone]))

    def resize(self, width: int, height: int) -> None:
        """A grid offers the whole cell, but a line keeps its own size."""


class Page(Group):
    def __init__(self) -> None:
        super().__init__()
        # Fonts read their glyphs from it, until the collector closes it.
        self._file = open("../../../sprites/plain.pcf", "rb")  # noqa: SIM115

    def _font(self) -> PCF:
        """A new one for each use, since a font keeps every glyph that it has drawn: up to 9 KB."""
        return PCF(self._file, Bitmap)  # type: ignore[arg-type]

    def paragraph(self, text: str, x: int = MARGIN, y: int = BODY_TOP) -> None:
        """Wrapped at the right of the screen. A newline starts a new line."""
        room = WIDTH - 1 - x
        lines = []
        for line in FONT.wrap(text, room):  # quicker than the library, but it breaks no word
            fits = FONT.measure(line) <= room
            lines += (
                [line.decode()] if fits else wrap_text_to_pixels(line.decode(), room, self._font())
            )
        self.column(lines, x, y, room)

    def column(
        self,
        lines: list[str],
        x: int,
        y: int,
        width: int,
        align: int = FLUSH_LEFT,
        tone: int = PLAIN,
    ) -> None:
        grid = GridLayout(x, y, width, len(lines) * LINE_HEIGHT, (1, len(lines)))
        grid.text = "\n".join(lines)  # type: ignore[attr-defined]  # to be read out as a whole
        font = self._font()
        # Inside a label, this could exhaust the stack. Given a str, it lists every letter.
        font.load_glyphs(set(map(ord, "".join(lines))))
        for row, text in enumerate(lines):
            if text:
                line = Line(Label(font, text=text), tone)
                grid.add_content(line, (0, row), (1, 1), (align / FLUSH_RIGHT, 0), False)
        grid.layout_cells()
        self.append(grid)
