"""A screen that is a list to choose from."""

from engine import const
from solitaire.controls.choice import steer
from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.drawing.colours import FELT
from solitaire.drawing.rows import Rows
from solitaire.screens.headed import BODY_TOP, Headed

_MOST_ROWS = const(8)


class Chooser(Headed):
    def __init__(self, session: Session, title: str, names: list[str], index: int = 0) -> None:
        super().__init__(session, title)
        self.names = names
        self.index = index
        self.rows = Rows(names, min(len(names), _MOST_ROWS), BODY_TOP - 2, FELT)
        self.group.append(self.rows.group)
        self.rows.point(index, self.describe())

    def handle(self, button: int) -> Request | None:
        self.index = steer(self.index, len(self.names), _MOST_ROWS, button)
        self.rows.point(self.index, self.describe())
        return None

    def describe(self) -> str:
        raise NotImplementedError
