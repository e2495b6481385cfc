"""A list to choose from, in one or two columns, with a line about the chosen item below it."""

from displayio import Group

from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.bars import BAR_HEIGHT, Bar
from solitaire.drawing.bitmaps import HIGHLIGHT, SHADE
from solitaire.drawing.text import PALE_GREEN, WHITE, YELLOW, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container


class Rows:
    def __init__(
        self, names: list[str], rows: int, top: int, paper: int, muted: "Container[int]" = ()
    ) -> None:
        self.group = Group()
        self._muted = muted
        # By whether it is chosen, then whether it is muted.
        self._inks = [
            ink(text, back) for back in (paper, HIGHLIGHT) for text in (WHITE, PALE_GREEN)
        ]
        columns = -(-len(names) // rows)
        self.bars = []
        for index in range(rows * columns):
            column, row = divmod(index, rows)
            inks = self._inks[index in muted]
            bar = Bar(WIDTH // columns * column, top + BAR_HEIGHT * row, WIDTH // columns, inks)
            bar.show(names[index] if index < len(names) else "")
            self.bars.append(bar)
            self.group.append(bar)
        self._notes = (ink(WHITE, SHADE), ink(YELLOW, SHADE))
        self.message = Bar(0, HEIGHT - BAR_HEIGHT, WIDTH, self._notes[0], True)
        self.group.append(self.message)
        self._index = 0

    def point(self, index: int, note: str, loud: bool = False) -> None:
        self.bars[self._index].pixel_shader = self._inks[self._index in self._muted]
        self.bars[index].pixel_shader = self._inks[2 + (index in self._muted)]
        self._index = index
        self.message.pixel_shader = self._notes[loud]
        self.message.show(note)
