"""A screen that is a list to choose from, with a line about the chosen item below it."""

from solitaire.controls.choice import steer
from solitaire.controls.requests import Request
from solitaire.drawing.colours import FELT
from solitaire.drawing.rows import Rows
from solitaire.scene import PLAIN
from solitaire.screens.headed import BODY_TOP, Headed


def whole_list(labels: list[str]) -> Rows:
    return Rows(labels, BODY_TOP - 2, FELT, len(labels))


class Chooser(Headed):
    rows: Rows

    def offer(self, rows: Rows, index: int = 0) -> None:
        self.rows = rows
        self.group.append(rows)
        self.point(index)

    def point(self, index: int) -> None:
        self.rows.point(index)
        self.message.show(self.describe(), PLAIN)

    def handle(self, button: int) -> Request | None:
        count = len(self.rows.labels)
        self.point(steer(self.rows.chosen, count, count, button))
        return None

    def describe(self) -> str:
        raise NotImplementedError
