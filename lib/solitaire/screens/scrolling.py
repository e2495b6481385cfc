"""A list too long for its place: a few rows show at a time, beside a scroll bar."""

from displayio import Group

from engine import const
from solitaire.drawing.bars import BAR_HEIGHT, Bar
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import HIGHLIGHT, MUTED, PANEL, TEXT
from solitaire.drawing.text import Text, ink

SHOWN = const(5)


class ScrollingRows:
    def __init__(self, names: list[str], top: int, width: int, message: Text) -> None:
        self.names = names
        self.message = message
        self._inks = (ink(TEXT, PANEL), ink(TEXT, HIGHLIGHT))
        count, height = min(len(names), SHOWN), SHOWN * BAR_HEIGHT
        self.group = Group(y=top)
        self.group.append(panel(0, 0, width + 2, height, PANEL))
        self.bars = [Bar(0, row * BAR_HEIGHT, width, self._inks[0]) for row in range(count)]
        for bar in self.bars:
            self.group.append(bar)
        self._thumb = panel(width, 0, 2, height * count // len(names), MUTED)
        self.group.append(self._thumb)
        self._first = self.index = 0  # the item in the top row, and the chosen one

    def point(self, index: int) -> None:
        """An item keeps its bar while it shows, so that scrolling by one writes only one."""
        first = min(index, max(self._first, index + 1 - SHOWN))
        self.bars[self.index % SHOWN].pixel_shader = self._inks[0]
        self.bars[index % SHOWN].pixel_shader = self._inks[1]
        self._first, self.index = first, index
        for item in range(first, first + len(self.bars)):
            bar = self.bars[item % SHOWN]
            bar.y = (item - first) * BAR_HEIGHT
            if bar.text != self.names[item]:
                bar.show(self.names[item])
        self._thumb.y = -(-SHOWN * BAR_HEIGHT * first // len(self.names))
