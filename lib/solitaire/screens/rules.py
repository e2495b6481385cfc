"""A game's rules, read a page at a time from its text file, where "# " starts a page.

A page is prose, or "button|what it does" lines, or a picture made of "@" lines: see picture.py.
Any lines before the first heading are a page under the game's title.
At the first ever start, just the first page shows: the buttons, or with no pad, the touches.
"""

from engine import const
from engine.games import GAMES
from solitaire.controls.requests import DEAL_OUT, SHOW_TABLE, Request
from solitaire.controls.session import Session
from solitaire.device.settings import WELCOMED
from solitaire.scene import CENTRED, LOUD
from solitaire.screens.headed import BODY_TOP
from solitaire.screens.pages import Pages
from solitaire.screens.picture import draw_picture
from solitaire.screens.typesetting import MARGIN, Page
from solitaire.words import reworded

_BUTTONS_WIDTH = const(24)
_TOUCHES = (
    "Ⓐ|Tap a card to move it,\n|or drag it to the place\n|that you choose\n"
    "Ⓑ|Tap a stock for cards\n⎌|Undo\n☰|Menu, hints and rules"
)
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"  # some editors put it first


def _file_name(kind: int) -> str:
    return GAMES[kind].name + ".txt"


def _read_page(kind: int, index: int) -> tuple[str, list[str], int]:
    """One page's heading and lines, and how many pages there are."""
    heading, count = GAMES[kind].title, 0
    lines: list[str] = []
    with open("../games/" + _file_name(kind), "rb") as file:
        for line in file:
            if not count and line.startswith(_BYTE_ORDER_MARK):
                line = line[len(_BYTE_ORDER_MARK) :]
            is_heading = line.startswith(b"# ")
            if is_heading or (not count and line.strip()):
                count += 1
            if count == index + 1:
                try:
                    text = line.decode().rstrip()
                except UnicodeError:
                    raise ValueError(f"save {_file_name(kind)} as UTF-8")  # noqa: B904
                if is_heading:
                    heading = text[2:].strip()
                elif text or lines:
                    lines.append(text)
    return heading, lines, count or 1


class View(Pages):
    def __init__(self, session: Session) -> None:
        self.welcoming = not session.settings[WELCOMED]
        super().__init__(session, 1 if self.welcoming else _read_page(session.player.kind, 0)[2])
        if self.welcoming:
            self.message.show("Any button to play")

    def draw(self, page: Page) -> str:
        kind = self.session.player.kind
        heading, lines, _ = _read_page(kind, self.index)
        if self.session.wording and not self.index and "|" in "".join(lines[:1]):
            heading, lines = "Touch", _TOUCHES.split("\n")
        lines = [reworded(line) for line in lines]
        first = "".join(lines[:1])
        if first.startswith("@"):
            try:
                draw_picture(page, lines, self.session.settings)
            except (IndexError, ValueError, OverflowError, OSError):
                raise ValueError(f"bad picture in {_file_name(kind)}, page {self.index + 1}")  # noqa: B904
        elif "|" in first:
            rows = [line.partition("|") for line in lines]
            # The long lines first, while the page has the most room for their labels.
            page.paragraph("\n".join([use for _, _, use in rows]), _BUTTONS_WIDTH + 2 * MARGIN)
            buttons = [button for button, _, _ in rows]
            page.column(buttons, MARGIN, BODY_TOP, _BUTTONS_WIDTH, CENTRED, LOUD)
        else:
            page.paragraph("\n".join(lines))
        return GAMES[kind].title if self.welcoming else heading

    def press(self, button: int, at: int) -> Request | None:
        if not self.welcoming:
            return super().press(button, at)
        self.session.settings[WELCOMED] = 1
        return SHOW_TABLE if self.session.player.game.started else DEAL_OUT
