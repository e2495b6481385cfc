"""The menu, as a panel over the table."""

from engine import const
from solitaire.controls.menu import Menu
from solitaire.controls.requests import Request
from solitaire.device.keys import A
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.colours import ACCENT, PANEL, SHADE, TEXT
from solitaire.drawing.rows import ROW_HEIGHT, Rows
from solitaire.drawing.text import BAR_HEIGHT, Text, ink
from solitaire.scene import CENTRED
from solitaire.screens.screen import Screen
from solitaire.words import counted, duration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.screens.table import View as Table

_BACK_WIDTH = const(48)


class View(Screen):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.session)
        self._menu = menu = Menu(table.controls)
        self._plain, self._loud = ink(TEXT, SHADE), ink(ACCENT, SHADE)
        self.message = table.menu_note
        top = HEIGHT - BAR_HEIGHT - ROW_HEIGHT * menu.rows
        self._write_heading(top - BAR_HEIGHT)  # first, while a worn heap still has a piece for it
        self.rows = Rows(menu.labels, top, PANEL, menu.rows, columns=2, marked=menu.barred)
        self.group.append(self.rows)
        self.group.append(self.message)
        self._point(False)

    def _write_heading(self, y: int) -> None:
        game, room = self.session.player.game, WIDTH - _BACK_WIDTH
        time = "\n" + duration(game.seconds() * game.started) if game.clock else ""
        figures = counted(game.move_count(), "move") + time
        self.lines = [self.add(Text(0, y, room, paper=self._loud), figures)]
        self.add(Text(room, y, _BACK_WIDTH, align=CENTRED, paper=self._plain), "Ⓑ Back")

    def press(self, button: int, at: int) -> Request | None:
        request = self._menu.press(button)
        if not request:
            self._point(button == A)
        return request

    def _point(self, refused: bool) -> None:
        self.rows.point(self._menu.index)
        self.message.pixel_shader = self._loud if refused else self._plain
        self.message.show(self._menu.note())
