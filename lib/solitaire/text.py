"""Boxes of text, copied glyph by glyph from one strip, for all text that must be quick or small."""

from array import array

from bitmaptools import blit, fill_region
from displayio import Bitmap, Palette, TileGrid

from engine import const
from solitaire.sheet import palette, read_bitmap

LINE_HEIGHT = const(10)

# How many halves of the spare width go before a line.
FLUSH_LEFT = const(0)
CENTRED = const(1)
FLUSH_RIGHT = const(2)

YELLOW = const(0xFFD23C)
PALE_GREEN = const(0x9CCBB0)
WHITE = palette(0xFFFFFF, YELLOW, 0xFF5548)
GOLD = palette(YELLOW, YELLOW, 0xFF5548)
MUTED = palette(PALE_GREEN, YELLOW, 0xFF5548)

# Text is drawn as UTF-8: a symbol's glyph is filed under its last byte, and the rest have no width.
with open("/sprites/font.w", "rb") as _file:  # the width for each byte
    _WIDTHS = _file.read()
del _file
_STARTS = array("H", range(256))
for _byte in range(1, 256):
    _STARTS[_byte] = _STARTS[_byte - 1] + _WIDTHS[_byte - 1]
_STRIP = read_bitmap(Bitmap(sum(_WIDTHS), LINE_HEIGHT, 4), "font")


def measure(line: bytes) -> int:
    width = 0
    for byte in line:
        width += _WIDTHS[byte]
    return width


class Text(TileGrid):
    def __init__(
        self,
        x: int,
        y: int,
        width: int,
        rows: int = 1,
        align: int = FLUSH_LEFT,
        colour: Palette = WHITE,
    ) -> None:
        canvas = Bitmap(width, rows * LINE_HEIGHT, 4)
        super().__init__(canvas, pixel_shader=colour, x=x, y=y)
        self.canvas = canvas
        self.rows = rows
        self.align = align
        self.colour = colour
        self.text = ""
        self.inked = (0, 0, 0)  # left, right and bottom: only this much is cleared and sent again

    def lines(self, text: str) -> list[bytes]:
        """The text broken to fit. In a box of one row, a newline is a gap."""
        if self.rows == 1:
            return [text.replace("\n", "  ").encode()]
        lines = []
        for paragraph in text.encode().split(b"\n"):
            start = end = width = 0
            for word in paragraph.split(b" "):
                needed = measure(word)
                if width and width + needed > self.canvas.width:
                    lines.append(paragraph[start : end - 1])
                    start, width = end, 0
                width += needed + _WIDTHS[32]
                end += len(word) + 1
            lines.append(paragraph[start:])
        return lines

    def show(self, text: str, colour: Palette | None = None) -> None:
        if colour is not None and colour is not self.colour:
            self.pixel_shader = self.colour = colour
        if text == self.text:
            return
        self.text = text
        canvas = self.canvas
        room = canvas.width
        left, right, y = self.inked
        if left < right:
            fill_region(canvas, left, 0, right, y, 0)
        left, right, y = room, 0, 0
        for line in self.lines(text)[: self.rows]:
            x = max(0, room - measure(line)) * self.align >> 1 if self.align else 0
            left = min(left, x)
            right = max(right, _write(canvas, line, x, y))
            y += LINE_HEIGHT
        self.inked = (left, right, y)


def _write(canvas: Bitmap, line: bytes, x: int, y: int) -> int:
    room = canvas.width
    for byte in line:
        width = _WIDTHS[byte]
        if x + width > room:
            break
        if width and byte != 32:
            start = _STARTS[byte]
            blit(canvas, _STRIP, x, y, x1=start, y1=0, x2=start + width - 1, y2=LINE_HEIGHT)
        x += width
    return x


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number)
