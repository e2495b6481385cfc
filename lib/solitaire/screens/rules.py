"""A game's rules, read a page at a time from its text file, where "# " starts a page.

A page is prose, or "button|what it does" lines, or a picture made of "@" lines: see picture.py.
Any lines before the first heading are a page under the game's title.
At the first ever start, just the first page shows: the buttons.
"""

from engine import const
from engine.games import GAMES
from solitaire.controls.requests import SHOW_TABLE, DealOut, Request
from solitaire.controls.session import Session
from solitaire.device.settings import WELCOMED
from solitaire.drawing.deal import Deal
from solitaire.scene import CENTRED, LOUD
from solitaire.screens.pages import Pages
from solitaire.screens.picture import draw_picture
from solitaire.screens.rules_file import file_name, read_page
from solitaire.screens.typesetting import MARGIN, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_BUTTONS_WIDTH = const(24)


class View(Pages):
    def __init__(self, session: Session) -> None:
        self.welcoming = not session.settings[WELCOMED]
        super().__init__(session, 1 if self.welcoming else read_page(session.player.kind, 0)[2])
        if self.welcoming:
            self.message.show("Any button to play")

    def draw(self, page: Page) -> "Iterator[None]":
        kind = self.session.player.kind
        heading, lines, _ = read_page(kind, self.index)
        title, first = GAMES[kind].title if self.welcoming else heading, "".join(lines[:1])
        if first.startswith("@"):  # its cards take more than its heading, so they come last
            yield from page.heading(title, self.number())
            try:
                yield from draw_picture(page, lines, self.session.settings)
            except (IndexError, ValueError, OverflowError, OSError):
                raise ValueError(f"bad picture in {file_name(kind)}, page {self.index + 1}")  # noqa: B904
            return
        if "|" in first:
            rows = [line.partition("|") for line in lines]
            buttons = [button for button, _, _ in rows]
            yield from page.column(buttons, CENTRED, LOUD, width=_BUTTONS_WIDTH)
            yield from page.column([use for _, _, use in rows], x=_BUTTONS_WIDTH + 2 * MARGIN)
        else:
            yield from page.paragraph("\n".join(lines))
        yield from page.heading(title, self.number())

    def press(self, button: int, at: int) -> Request | None:
        if not self.welcoming:
            return super().press(button, at)
        self.session.settings[WELCOMED] = 1
        return SHOW_TABLE if self.session.player.game.started else DealOut(Deal)
