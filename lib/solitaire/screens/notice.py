"""A few words that need the whole screen, and none of the libraries."""

from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.screens.headed import Headed, prose


class View(Headed):
    IS_NOTICE = True

    def __init__(
        self, session: Session, title: str, words: str, then: Request | None = None
    ) -> None:
        super().__init__(session, title, "Any button to play on" if then else "")
        self.group.append(prose(words))
        self.then = then

    def press(self, button: int, at: int) -> Request | None:
        return self.then
