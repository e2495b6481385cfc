"""Switch game."""

from engine.games import GAMES
from solitaire.controls.requests import TABLE, leave
from solitaire.controls.session import Session
from solitaire.device.keys import A
from solitaire.screens.chooser import Chooser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request


class View(Chooser):
    def __init__(self, session: Session) -> None:
        following = (session.player.kind + 1) % len(GAMES)
        super().__init__(session, "Switch game", [game[1] for game in GAMES], following)

    def describe(self) -> str:
        return "The game in hand" if self.index == self.session.player.kind else "Ⓐ Play\nⒷ Back"

    def handle(self, button: int) -> "Request | None":
        player = self.session.player
        if button != A:
            return super().handle(button)
        return (TABLE,) if self.index == player.kind else leave(player, "Switch game", self.index)
