"""A font as one strip of glyphs.

Text is drawn as UTF-8: a symbol's glyph is filed under its last byte, and the rest have no width.
"""

from array import array

from bitmaptools import blit
from displayio import Bitmap

from engine import const
from solitaire.drawing.bitmaps import read_bitmap, read_file

LINE_HEIGHT = const(10)


class Font:
    def __init__(self, name: str, colours: int) -> None:
        self._widths = widths = read_file(name + ".w")
        self._starts = starts = array("H", range(256))
        for byte in range(1, 256):
            starts[byte] = starts[byte - 1] + widths[byte - 1]
        self._strip = read_bitmap(Bitmap(sum(widths), LINE_HEIGHT, colours), name)

    def measure(self, line: bytes) -> int:
        width, widths = 0, self._widths
        for byte in line:
            width += widths[byte]
        return width

    def wrap(self, text: str, room: int) -> list[bytes]:
        lines = []
        for paragraph in text.encode().split(b"\n"):
            start = end = width = 0
            for word in paragraph.split(b" ") if self.measure(paragraph) > room else ():
                needed = self.measure(word)
                if width and width + needed > room:
                    lines.append(paragraph[start : end - 1])
                    start, width = end, 0
                width += needed + self._widths[32]
                end += len(word) + 1
            lines.append(paragraph[start:])
        return lines

    def write(self, canvas: Bitmap, line: bytes, x: int, y: int) -> int:
        """Draw as much of a line as fits, and say where it ends."""
        room, widths, starts, strip = canvas.width, self._widths, self._starts, self._strip
        for byte in line:
            width = widths[byte]
            if width:
                if x + width > room:
                    break
                if byte != 32:
                    start = starts[byte]
                    blit(canvas, strip, x, y, x1=start, y1=0, x2=start + width - 1, y2=LINE_HEIGHT)
                x += width
        return x


FONT = Font("font", 4)


def bold_font() -> Font:
    """Or else the plain one: a well-used heap may have no piece large enough for another strip."""
    try:
        return Font("bold", 2)
    except MemoryError:
        return FONT
