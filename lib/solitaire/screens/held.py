"""A game that could not be taken up: try it again, or let it go."""

from engine import const
from engine.games import GAMES
from solitaire.controls.leaving import leave
from solitaire.controls.requests import NewGame, Open, Request, Switch
from solitaire.controls.session import Session
from solitaire.device.keys import A, B
from solitaire.device.size import WIDTH
from solitaire.drawing.paragraph import Paragraph
from solitaire.screens.chooser import Chooser, whole_list

_ABOUT_AT = const(50)


class View(Chooser):
    def __init__(self, session: Session, kind: int) -> None:
        super().__init__(session, GAMES[kind].title)
        self._kind = kind
        self.offer(whole_list(["Go on with it", "Deal anew"]))
        about = (
            "This game could not be taken up, and waits until its files are mended.\n\n"
            "A new deal drops it, at no cost."
        )
        self.group.append(Paragraph(about, 4, _ABOUT_AT, WIDTH - 6))

    def describe(self) -> str:
        return "Ⓐ Choose\nⒷ Back"

    def press(self, button: int, at: int) -> Request | None:
        if button != A:
            return Open("games") if button == B else super().press(button, at)
        request = NewGame(self._kind) if self.rows.chosen else Switch(self._kind)
        return leave(self.session.player, "Switch game", request)
