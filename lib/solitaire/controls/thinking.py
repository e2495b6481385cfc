"""What takes the place of a table's controls during a search.

The loop advances it a slice at a time, and to stop it just drops it. So nothing is changed
until a search has ended.
"""

from engine import const
from engine.solvers.search import SEARCH_MS
from engine.verdicts import LOST, UNKNOWN, WINNABLE
from solitaire.controls.requests import PASS_ON, SHOW_TABLE, Request, Think
from solitaire.device.keys import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.search import Search
    from solitaire.controls.prompt import Prompt
    from solitaire.controls.session import Session

LASTS = const(10)  # moves, after which a search that was cut short is worth making again


class Thinker:
    search: "Search | None" = None  # the one under way
    then: Request | None = None  # once it has ended

    def __init__(self, session: "Session", prompt: "Prompt", wish: Think) -> None:
        self.session, self.game = session, session.player.game
        self.wish = wish
        self._prompt = prompt

    if TYPE_CHECKING:

        def run(self, solver: "type[Search]") -> "Iterator[None]": ...

    def press(self, button: int, at: int) -> Request | None:
        if self.wish.stall:  # nobody asked for this, so play goes on as if it had not begun
            if not self.wish.outlasts(button):
                self.then = SHOW_TABLE if button == A else PASS_ON
            return None
        self.session.buttons.stop_repeating()
        return None if self.wish.outlasts(button) else self.stop()

    def stop(self) -> Request:
        return SHOW_TABLE

    def say(self, words: str) -> None:
        self._prompt.say(words, self._prompt.keys)

    def could_win(self) -> bool:
        """False if the book says that a hint finds no win from the opening position."""
        return self.session.grade != 0

    def think(
        self, search: "Search", steps: "Iterator[None]", spent: int, total: int, tells: bool
    ) -> "Iterator[None]":
        """Run a search, showing how much of the time has gone, and any verdict if it `tells`."""
        self.search, shown = search, None
        for _ in steps:
            yield
            percent = min(95, (spent + search.nodes * SEARCH_MS) // (total // 19) * 5)
            verdict = search.verdict if tells else UNKNOWN
            if shown != (percent, verdict):  # drawn in a step of its own
                shown = percent, verdict
                news = "A win " if verdict == WINNABLE else "No win " if verdict == LOST else ""
                self.say(f"Thinking\n{news}{percent}%")
                yield
        self.search = None
        yield
