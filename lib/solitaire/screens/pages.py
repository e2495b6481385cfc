"""Pages to leaf through. Only the one that shows is drawn, so any number fit in memory.

A page is a heading and lines of text. "left|right" lines make two columns, and "@" lines draw a
picture: see picture.py.
"""

from adafruit_displayio_layout.layouts.page_layout import PageLayout
from displayio import Group

from solitaire.buttons import DOWN, LEFT, RIGHT, START, UP, A, B
from solitaire.screens.headed import Headed
from solitaire.screens.picture import draw_picture
from solitaire.text import CENTRED, PALE_GREEN, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.app import App


class Pages(Headed):
    MENU_ITEM = ""  # where B goes back to
    SPLIT = 30  # where the second column starts
    FIRST_COLUMN = CENTRED

    def __init__(self, app: "App", count: int) -> None:
        super().__init__(app, "◄► Page\nⒷ Back" if count > 1 else "Ⓑ Back")
        self._count = count
        self._layout = PageLayout(0, 0)
        for _ in range(count):
            self._layout.add_content(Group())
        self.group.append(self._layout)

    def page(self, index: int) -> tuple[str, list[str]]:
        raise NotImplementedError

    def fill(self) -> None:
        index, group = self._layout.showing_page_index, self._layout.showing_page_content
        heading, lines = self.page(index)
        lines = lines or [""]
        group.append(self.label(heading, 4, 6))
        if self._count > 1:
            number = self.label(f"{index + 1}/{self._count}", 0, 6, PALE_GREEN)
            number.x = 158 - number.width
            group.append(number)
        if lines[0].startswith("@"):
            draw_picture(group, lines)
        elif "|" in lines[0]:
            left = Text(4, 19, self.SPLIT - 6, 9, self.FIRST_COLUMN)
            right = Text(self.SPLIT + 2, 19, 157 - self.SPLIT, 9)
            for side, column in enumerate((left, right)):
                column.show("\n".join([line.partition("|")[2 * side] for line in lines]))
                group.append(column)
        else:
            body = Text(4, 19, 154, 9)
            body.show("\n".join(lines))
            group.append(body)

    def press(self, button: int) -> None:
        if button == B:
            self.app.open("menu", self.MENU_ITEM)
        elif button == START:
            self.app.to_table()
        elif button in (A, RIGHT, DOWN, LEFT, UP) and self._count > 1:
            self.app.loading = self._turning(button not in (LEFT, UP))

    def _turning(self, forwards: bool) -> "Iterator[None]":
        group = self._layout.showing_page_content
        while len(group):
            group.pop()
        yield  # so that the old page can be collected before the new one is made
        if forwards:
            self._layout.next_page()
        else:
            self._layout.previous_page()
        self.fill()
        self.app.redraw()
