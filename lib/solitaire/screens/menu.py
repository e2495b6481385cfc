"""The menu, as a panel over the table."""

from engine import const
from solitaire.controls.layout import Layout
from solitaire.controls.menu import MENU_ROWS, Menu
from solitaire.controls.session import Session
from solitaire.device.size import HEIGHT
from solitaire.drawing.bars import BAR_HEIGHT
from solitaire.drawing.rows import ROW_HEIGHT, Rows
from solitaire.screens.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request

_PAPER = const(0x10402C)


class View(Screen):
    def __init__(self, session: Session, layout: Layout) -> None:
        super().__init__(session)
        self.menu = menu = Menu(session, layout)
        top = HEIGHT - BAR_HEIGHT - ROW_HEIGHT * MENU_ROWS
        self.rows = Rows(menu.names, MENU_ROWS, top, _PAPER, menu.barred)
        self.group.append(self.rows.group)
        self.rows.point(menu.index, menu.note())

    def press(self, button: int, at: int) -> "Request | None":
        request = self.menu.press(button)
        if not request:
            self.rows.point(self.menu.index, self.menu.note(), not self.session.repeats)
        return request
