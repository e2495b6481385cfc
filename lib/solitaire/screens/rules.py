"""A game's rules, read a page at a time from its text file, where "# " starts a page.

A page is prose, or "button|what it does" lines, or a picture made of "@" lines: see picture.py.
At the first ever start, just the first page shows: the buttons.
"""

from engine import const
from engine.games import GAMES
from solitaire.controls.requests import NewGame, Request, ShowTable
from solitaire.controls.session import Session
from solitaire.device.settings import WELCOMED
from solitaire.scene import CENTRED, LOUD
from solitaire.screens.pages import Pages
from solitaire.screens.picture import draw_picture
from solitaire.screens.typesetting import MARGIN, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_BUTTONS_WIDTH = const(24)


def read_page(kind: int, index: int) -> tuple[str, list[str], int]:
    """One page's heading and lines, and how many pages there are."""
    heading, lines, count = "", [], 0
    with open(f"/lib/solitaire/games/{GAMES[kind].name}.txt", "rb") as file:
        for line in file:
            if line.startswith(b"# "):
                count += 1
                if count == index + 1:
                    heading = line[2:].decode().strip()
            elif count == index + 1:
                lines.append(line.decode().rstrip())
    return heading, lines, count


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
            yield from draw_picture(page, lines, self.session.settings)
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
        player = self.session.player
        return ShowTable() if player.game.started else NewGame(player.kind)
