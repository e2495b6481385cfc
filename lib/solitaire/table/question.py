"""A yes-or-no question in the table's message box, with the cards in view. It opens on No."""

from solitaire.buttons import DOWN, LEFT, RIGHT, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from solitaire.table.table import Table


class Question:
    def __init__(
        self, table: "Table", words: str, action: "Callable[[], None]", done: str = ""
    ) -> None:
        self._news = done
        self._table = table
        self._words = words
        self._action = action
        self._yes = False
        table.question = self
        table.cursor.outline()
        self._show()

    def _show(self) -> None:
        answers = "□ No\n► Yes" if self._yes else "► No\n□ Yes"
        self._table.say(self._words, answers + "\nⒶ Choose")

    def press(self, button: int) -> None:
        table = self._table
        table.app.buttons.stop_repeating()
        if button in (LEFT, RIGHT, UP, DOWN):
            self._yes = not self._yes
            self._show()
            return
        table.question = None
        if button == A and self._yes:
            self._action()
            table.tell(self._news)
        if not table.app.loading:
            table.draw_figures()
            table.preview()
