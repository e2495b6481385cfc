"""The buttons, shown once, at the first ever start."""

from engine.games import GAMES
from solitaire.screens.pages import Pages
from solitaire.screens.rules import read_page
from solitaire.settings import WELCOMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class View(Pages):
    def __init__(self, app: "App") -> None:
        super().__init__(app, 1)
        self.message.show("Any button to play")

    def page(self, index: int) -> tuple[str, list[str]]:
        kind = self.app.player.kind
        return GAMES[kind][1], read_page(kind, 0)[1]

    def press(self, button: int) -> None:
        self.app.settings[WELCOMED] = 1
        self.app.to_table(lambda table: table.deal_out())
