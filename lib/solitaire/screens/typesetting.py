"""The text of a page to read: adafruit_display_text draws it, and a GridLayout places it."""

import sys
from collections import namedtuple

from displayio import Bitmap, Group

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
from solitaire.drawing.colours import ACCENT, COLOURS, TEXT
from solitaire.drawing.font import FONT, LINE_HEIGHT
from solitaire.scene import FLUSH_RIGHT
from solitaire.screens.headed import BODY_TOP

MARGIN = const(4)


class Page(Group):
    def __init__(self) -> None:
        super().__init__()
        self._labels: list[Label] = []
        # The font keeps its file, to read glyphs from, until the collector closes it.
        self._font = PCF(open("../../../sprites/plain.pcf", "rb"), Bitmap)  # type: ignore[arg-type]  # noqa: SIM115

    def clear(self) -> None:
        """A label has a sprite for each letter, so even one that lingers must not keep them."""
        while self._labels:
            self._labels.pop().text = ""
        while len(self):
            self.pop()

    def paragraph(self, text: str, x: int = MARGIN, y: int = BODY_TOP) -> None:
        """Wrapped at the right of the screen. A newline starts a new line."""
        room = WIDTH - 1 - x
        lines = []
        for line in FONT.wrap(text, room):  # quicker than the library, but it breaks no word
            fits = FONT.measure(line) <= room
            lines += (
                [line.decode()] if fits else wrap_text_to_pixels(line.decode(), room, self._font)
            )
        grid = GridLayout(x, y, WIDTH - x, len(lines) * LINE_HEIGHT, (1, 1))
        grid.add_content(self._label("\n".join(lines), TEXT), (0, 0), (1, 1))
        self.append(grid)

    def column(self, lines: list[str], width: int, align: int) -> None:
        """Short lines in the accent colour, centred or flush right."""
        grid = GridLayout(MARGIN, BODY_TOP, width, len(lines) * LINE_HEIGHT, (1, len(lines)))
        for row, line in enumerate(lines):
            if line:
                label = self._label(line, ACCENT)
                grid.add_content(label, (0, row), (1, 1), (align / FLUSH_RIGHT, 0), False)
        grid.layout_cells()
        self.append(grid)

    def _label(self, text: str, colour: int) -> Label:
        self._font.load_glyphs(text)  # from deep inside a label, that could exhaust the stack
        self._labels.append(Label(self._font, text=text, color=COLOURS[colour], line_spacing=1))
        return self._labels[-1]
