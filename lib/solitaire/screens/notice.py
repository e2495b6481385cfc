"""A few words that need the whole screen, and none of the libraries."""

from solitaire.screens.framed import Framed
from solitaire.text import Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from solitaire.app import App


class View(Framed):
    IS_NOTICE = True

    def __init__(
        self, app: "App", title: str, words: str, then: "Callable[[], None] | None" = None
    ) -> None:
        super().__init__(app, title, "Any button to play on" if then else "")
        self.add(Text(4, 20, 154, 9), words)
        self.then = then

    def press(self, button: int) -> None:
        if self.then:
            self.then()
