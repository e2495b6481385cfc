"""Switch game."""

from engine.games import GAMES
from solitaire.screens.chooser import Chooser
from solitaire.screens.leaving import leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class View(Chooser):
    def __init__(self, app: "App") -> None:
        following = (app.player.kind + 1) % len(GAMES)
        super().__init__(app, "Switch game", [title for _, title in GAMES], following)
        self.point()

    def describe(self) -> str:
        return "The game in hand" if self.index == self.app.player.kind else "Ⓐ Play\nⒷ Back"

    def choose(self) -> None:
        if self.index == self.app.player.kind:
            self.app.to_table()
        else:
            leave(self.app, "Switch game", self.index)

    def back(self) -> None:
        self.app.open("menu", "Switch game")
