"""Statistics: pages for each game, the one in hand first, and one for any rounds."""

from engine import const
from engine.games import GAMES
from solitaire.controls.requests import Open, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A
from solitaire.scene import FLUSH_RIGHT, LOUD
from solitaire.screens.ledger import BESTS, ROUNDS, rows_of
from solitaire.screens.pages import Pages
from solitaire.screens.typesetting import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PAGE_ROWS = const(9)
_LABELS = const(0)
_VALUES = const(1)


class View(Pages):
    def __init__(self, session: Session) -> None:
        player = session.player
        # Each page's game, and where it starts and ends in that game's rows.
        self._pages: list[tuple[int, int, int]] = []
        for kind in [(player.kind + step) % len(GAMES) for step in range(len(GAMES))] + [ROUNDS]:
            rows, start = rows_of(player, kind), 0
            while start < len(rows):
                end = start + _PAGE_ROWS
                if end < len(rows) and not rows[end][0]:  # a value stays with its label
                    end -= 1
                if end < len(rows) and BESTS in rows[start + 1 : end]:  # and these stay together
                    end = rows.index(BESTS)
                self._pages.append((kind, start, end))
                start = end
        super().__init__(session, len(self._pages))
        self.message.show("◄► Game\nⒶ Reset\nⒷ Back")

    def handle(self, button: int) -> Request | None:
        return Open("resets") if button == A else super().handle(button)

    def _column(self, side: int) -> list[str]:
        kind, start, end = self._pages[self.index]
        return [row[side] for row in rows_of(self.session.player, kind)[start:end]]

    def draw(self, page: Page) -> "Iterator[None]":
        # The rows are made twice rather than kept, as this is the fullest page.
        yield from page.column(self._column(_LABELS))
        yield from page.column(self._column(_VALUES), FLUSH_RIGHT, LOUD)
        kind, _, _ = self._pages[self.index]
        yield from page.heading("Rounds" if kind == ROUNDS else GAMES[kind].title, self.number())
