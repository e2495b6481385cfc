"""The menu, as a panel over the table."""

from engine import const
from engine.cards import NO_CARD
from solitaire.controls.menu import Menu
from solitaire.controls.requests import Request
from solitaire.device.keys import A
from solitaire.device.size import HEIGHT
from solitaire.drawing.bars import BAR_HEIGHT
from solitaire.drawing.colours import PANEL
from solitaire.drawing.rows import ROW_HEIGHT, Rows
from solitaire.scene import CARD_HEIGHT, spread
from solitaire.screens.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.screens.table import View as Table

_CROWDED = const(40)  # sprites


class View(Screen):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.session)
        self.menu = menu = Menu(table.controls)
        top = HEIGHT - BAR_HEIGHT - ROW_HEIGHT * menu.rows
        if len(table.stage.group) > _CROWDED:  # memory is short, so drop the piles that it hides
            gone = spread(b"", (0,), (0,), mark=NO_CARD)
            limit = top - CARD_HEIGHT // 2  # below this, little more than an edge would show
            table.make_way([gone if pile.ys[0] > limit else pile for pile in table.stage.piles])
        barred = [menu.names.index(label) for label in menu.barred]
        self.rows = Rows(menu.names, menu.rows, top, PANEL, barred)
        self.group.append(self.rows.group)
        self.rows.point(menu.index, menu.note())

    def press(self, button: int, at: int) -> Request | None:
        request = self.menu.press(button)
        if not request:
            self.rows.point(self.menu.index, self.menu.note(), button == A)
        return request
