"""The menu, as a panel over the table."""

from solitaire.controls.menu import Menu
from solitaire.controls.requests import Request
from solitaire.device.keys import A
from solitaire.device.size import HEIGHT
from solitaire.drawing.bars import BAR_HEIGHT
from solitaire.drawing.colours import PANEL
from solitaire.drawing.rows import ROW_HEIGHT, Rows
from solitaire.screens.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls


class View(Screen):
    def __init__(self, controls: "Controls") -> None:
        super().__init__(controls.session)
        self.menu = menu = Menu(controls)
        top = HEIGHT - BAR_HEIGHT - ROW_HEIGHT * menu.rows
        barred = [menu.names.index(label) for label in menu.barred]
        self.rows = Rows(menu.names, menu.rows, top, PANEL, barred)
        self.group.append(self.rows.group)
        self.rows.point(menu.index, menu.note())

    def press(self, button: int, at: int) -> Request | None:
        request = self.menu.press(button)
        if not request:
            self.rows.point(self.menu.index, self.menu.note(), button == A)
        return request
