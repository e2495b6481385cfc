"""Any screen but the table: a bold heading along the top, and a message along the bottom."""

from displayio import Group

from engine import const
from solitaire.controls.requests import SHOW_MENU, SHOW_TABLE, Request
from solitaire.controls.session import Session
from solitaire.device.keys import START, B
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import SHADE
from solitaire.drawing.font import bold_font
from solitaire.drawing.paragraph import Paragraph
from solitaire.drawing.text import Text
from solitaire.scene import CENTRED, FLUSH_LEFT, FLUSH_RIGHT, LOUD, QUIET
from solitaire.screens.screen import Screen

BODY_TOP = const(19)


def heading(words: str, aside: str = "") -> Group:
    bold = bold_font()
    group = Group()
    group.append(Paragraph(words, 4, 2, WIDTH - 6, FLUSH_LEFT, LOUD, bold))
    group.append(Paragraph(aside, 4, 2, WIDTH - 6, FLUSH_RIGHT, QUIET, bold))
    return group


def prose(words: str) -> Paragraph:
    return Paragraph(words, 4, BODY_TOP, WIDTH - 6)


class Headed(Screen):
    def __init__(self, session: Session, title: str, message: str = "") -> None:
        super().__init__(session)
        self.draw_frame(title, message)

    def draw_frame(self, title: str, message: str) -> None:
        self.lay_felt((0, HEIGHT - 12, WIDTH, 12))
        self.group.append(panel(0, 0, WIDTH, 14, SHADE))
        if title:
            self.group.append(heading(title))
        self.message = self.add(Text(1, HEIGHT - 11, WIDTH - 1, 1, CENTRED), message)

    def name_way_out(self) -> None:
        """Beside the heading, for a screen whose message has other things to say."""
        self.add(Text(WIDTH // 2, 2, WIDTH // 2 - 2, 1, FLUSH_RIGHT), "Ⓑ Back")

    def press(self, button: int, at: int) -> Request | None:
        if button == B:
            return SHOW_MENU
        return SHOW_TABLE if button == START else self.handle(button)

    def handle(self, button: int) -> Request | None:
        """Any button but the two that leave."""
        return None
