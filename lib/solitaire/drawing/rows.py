"""A list to choose from: in one or two columns, and scrolling if it is too long for its place."""

from displayio import Group

from engine import const
from solitaire.device.size import WIDTH
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import HIGHLIGHT, MUTED, TEXT
from solitaire.drawing.text import Text, ink
from solitaire.scene import FLUSH_RIGHT, LOUD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

ROW_HEIGHT = const(11)
_VALUE_WIDTH = const(92)
_VALUE_MARGIN = const(3)
_THUMB_WIDTH = const(2)


class Rows(Group):
    def __init__(
        self,
        labels: list[str],
        top: int,
        paper: int,
        rows: int,
        columns: int = 1,
        width: int = WIDTH,
        marked: "Container[str]" = (),
        mark: int = MUTED,  # the colour of those
    ) -> None:
        super().__init__()
        self.top = top
        self.labels, self._rows, self._marked = labels, rows, marked
        self.chosen = self.first = 0  # the chosen item, and the one in the top row
        self.values: dict[int, Text] = {}
        # By whether it is chosen, then whether it is marked.
        self._inks = [[ink(text, back) for text in (TEXT, mark)] for back in (paper, HIGHLIGHT)]
        self.bars: list[Text] = []
        for place in range(rows * columns):
            x, y = place // rows * width // columns, top + place % rows * ROW_HEIGHT
            self.bars.append(
                Text(x, y, width // columns, paper=self._inks[0][0], height=ROW_HEIGHT)
            )
            self.append(self.bars[-1])
        self.thumb = None
        if len(labels) > len(self.bars):
            height = rows * ROW_HEIGHT
            self.thumb = panel(width, top, _THUMB_WIDTH, height * rows // len(labels), MUTED)
            self.append(panel(width, top, _THUMB_WIDTH, height, paper))
            self.append(self.thumb)
        self._write()

    def point(self, index: int) -> None:
        before, self.chosen = self.chosen, index
        first = min(index, max(self.first, index + 1 - len(self.bars)))
        if self.thumb is not None and first != self.first:
            self.first = first
            self.thumb.y = self.top - (-self._rows * ROW_HEIGHT * first // len(self.labels))
            self._write()
        else:
            self._paint(before)
            self._paint(index)

    def show_value(self, index: int, words: str) -> None:
        """At the right of an item, in a list of one column that does not scroll."""
        if index not in self.values:
            bar = self.bars[index]
            x = bar.bitmap.width - _VALUE_MARGIN - _VALUE_WIDTH
            self.values[index] = Text(x, bar.y + 1, _VALUE_WIDTH, 1, FLUSH_RIGHT, LOUD)
            self.insert(self.index(bar) + 1, self.values[index])  # to be read out after its label
        self.values[index].show(words)

    def _write(self) -> None:
        for place, label in enumerate(self.labels[self.first :][: len(self.bars)]):
            self.bars[place].show(label)
            self._paint(self.first + place)

    def _paint(self, index: int) -> None:
        inks = self._inks[index == self.chosen][self.labels[index] in self._marked]
        self.bars[index - self.first].pixel_shader = inks
