"""A list too long for its place: a few rows show at a time, beside a scroll bar."""

from displayio import Group

from engine import const
from solitaire.drawing.bars import BAR_HEIGHT, Bar
from solitaire.drawing.bitmaps import HIGHLIGHT, panel
from solitaire.drawing.text import PALE_GREEN, WHITE, Text, ink

SHOWN = const(5)
_PAPER = const(0x0F492C)


class ScrollingRows:
    def __init__(self, names: list[str], top: int, width: int, message: Text) -> None:
        self.names = names
        self.message = message
        self._inks = (ink(WHITE, _PAPER), ink(WHITE, HIGHLIGHT))
        count, height = min(len(names), SHOWN), SHOWN * BAR_HEIGHT
        self.group = Group(y=top)
        self.group.append(panel(0, 0, width + 2, height, _PAPER))
        self.bars = [Bar(0, row * BAR_HEIGHT, width, self._inks[0]) for row in range(count)]
        for bar in self.bars:
            self.group.append(bar)
        self._thumb = panel(width, 0, 2, height * count // len(names), PALE_GREEN)
        self.group.append(self._thumb)
        self._first = self._index = 0  # the item in the top row, and the chosen row

    def point(self, index: int) -> None:
        bars, first = self.bars, min(index, max(self._first, index + 1 - SHOWN))
        bars[self._index].pixel_shader = self._inks[0]
        self._first, self._index = first, index - first
        bars[self._index].pixel_shader = self._inks[1]
        for row in range(len(bars)):
            if bars[row].text != self.names[first + row]:
                bars[row].show(self.names[first + row])
        self._thumb.y = -(-SHOWN * BAR_HEIGHT * first // len(self.names))
