"""A list of items in one or two columns, with a line about the one under the bar."""

from solitaire.buttons import DOWN, LEFT, RIGHT, START, UP, A, B
from solitaire.screens.framed import Framed
from solitaire.sheet import HIGHLIGHT, panel
from solitaire.text import WHITE, Text, measure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class Chooser(Framed):
    ROWS = 7

    def __init__(self, app: "App", title: str, names: list[str], index: int = 0) -> None:
        super().__init__(app, title)
        width = 78 if len(names) > self.ROWS else 156
        self._bar = panel(0, 0, width, 13, HIGHLIGHT)
        self.group.append(self._bar)
        self.items: list[Text] = []
        for name in names:
            column, row = divmod(len(self.items), self.ROWS)
            text = Text(5 + 78 * column, 18 + 14 * row, measure(name.encode()))
            self.items.append(self.add(text, name))
        self.index = index

    def point(self) -> None:
        item = self.items[self.index]
        self._bar.x, self._bar.y = item.x - 3, item.y - 2
        self.message.show(self.describe(), WHITE)

    def press(self, button: int) -> None:
        count = len(self.items)
        if button == A:
            self.choose()
        elif button == B:
            self.back()
        elif button == START:
            self.app.to_table()
        elif button in (UP, DOWN):
            self.index = (self.index + (1 if button == DOWN else -1)) % count
            self.point()
        elif button in (LEFT, RIGHT):
            self.sideways(1 if button == RIGHT else -1)

    def sideways(self, by: int) -> None:
        if len(self.items) > self.ROWS:
            self.index = min((self.index + self.ROWS) % (2 * self.ROWS), len(self.items) - 1)
            self.point()

    def describe(self) -> str:
        raise NotImplementedError

    def choose(self) -> None:
        raise NotImplementedError

    def back(self) -> None:
        raise NotImplementedError
