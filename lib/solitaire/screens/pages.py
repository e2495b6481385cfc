"""Pages to leaf through. Only the one that shows is drawn, so any number fit in memory.

A page is a heading and lines of text. "left|right" lines make two columns, and "@" lines draw a
picture: see picture.py.
"""

from adafruit_displayio_layout.layouts.page_layout import PageLayout
from displayio import Group

from solitaire.controls.requests import Refill, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across, down
from solitaire.device.size import WIDTH
from solitaire.drawing.paragraph import Paragraph
from solitaire.scene import CENTRED, FLUSH_RIGHT
from solitaire.screens.headed import BODY_TOP, Headed, heading, prose
from solitaire.screens.picture import draw_picture


class Pages(Headed):
    LEDGER = False  # two columns go to the two edges, not to a narrow gutter

    def __init__(self, session: Session, count: int) -> None:
        super().__init__(session, "", "◄► Page\nⒷ Back" if count > 1 else "Ⓑ Back")
        self._count = count
        self._layout = PageLayout(0, 0)
        for _ in range(count):
            self._layout.add_content(Group())
        self.group.append(self._layout)

    def page(self, index: int) -> tuple[str, list[str]]:
        raise NotImplementedError

    def fill(self) -> None:
        index, group = self._layout.showing_page_index, self._layout.showing_page_content
        title, lines = self.page(index)
        lines = lines or [""]
        group.append(heading(title, f"{index + 1}/{self._count}" if self._count > 1 else ""))
        if lines[0].startswith("@"):
            draw_picture(group, lines, self.session.settings)
        elif "|" in lines[0]:
            left, right = ["\n".join([line.partition("|")[at] for line in lines]) for at in (0, 2)]
            if self.LEDGER:
                group.append(prose(left))
                group.append(Paragraph(right, 2, BODY_TOP, WIDTH - 5, FLUSH_RIGHT))
            else:
                group.append(Paragraph(left, 4, BODY_TOP, 24, CENTRED))
                group.append(Paragraph(right, 32, BODY_TOP, WIDTH - 33))
        else:
            group.append(prose("\n".join(lines)))

    def handle(self, button: int) -> Request | None:
        by = 1 if button == A else across(button) + down(button)
        if not by or self._count == 1:
            return None
        group = self._layout.showing_page_content
        while len(group):
            group.pop()
        if by > 0:
            self._layout.next_page()
        else:
            self._layout.previous_page()
        return Refill()
