"""A list to choose from, in one or two columns, with a line about the chosen item below it."""

from displayio import Group

from engine import const
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.bars import BAR_HEIGHT, Bar
from solitaire.drawing.colours import ACCENT, HIGHLIGHT, MUTED, SHADE, TEXT
from solitaire.drawing.text import ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

ROW_HEIGHT = const(11)


class Rows:
    def __init__(
        self, names: list[str], rows: int, top: int, paper: int, muted: "Container[int]" = ()
    ) -> None:
        self.group = Group()
        self._muted = muted
        self._notes = (ink(TEXT, SHADE), ink(ACCENT, SHADE))
        # The largest first, while a worn heap still has a piece for it.
        self.message = Bar(0, HEIGHT - BAR_HEIGHT, WIDTH, self._notes[0], True)
        # By whether it is chosen, then whether it is muted.
        self._inks = [ink(text, back) for back in (paper, HIGHLIGHT) for text in (TEXT, MUTED)]
        columns = -(-len(names) // rows)
        width = WIDTH // columns
        self.bars = []
        for index in range(rows * columns):
            x, y = index // rows * width, top + index % rows * ROW_HEIGHT
            bar = Bar(x, y, width, self._inks[index in muted], False, ROW_HEIGHT)
            if index < len(names):
                bar.show(names[index])
            self.bars.append(bar)
            self.group.append(bar)
        self.group.append(self.message)
        self.index = 0

    def point(self, index: int, note: str, loud: bool = False) -> None:
        self.bars[self.index].pixel_shader = self._inks[self.index in self._muted]
        self.bars[index].pixel_shader = self._inks[2 + (index in self._muted)]
        self.index = index
        self.message.pixel_shader = self._notes[loud]
        self.message.show(note)
