"""Pages to leaf through. Only the one that shows is drawn, so any number fit in memory."""

from solitaire.controls.requests import REFILL, Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across, down
from solitaire.screens.headed import Headed
from solitaire.screens.typesetting import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Pages(Headed):
    def __init__(self, session: Session, count: int) -> None:
        super().__init__(session, "", "◄► Page\nⒷ Back" if count > 1 else "Ⓑ Back")
        self.count = count
        self.index = 0

    def draw(self, page: Page) -> "Iterator[None]":
        """Put the page at `index` on a blank one."""
        raise NotImplementedError

    def number(self) -> str:
        return f"{self.index + 1}/{self.count}" if self.count > 1 else ""

    def fill(self) -> "Iterator[None]":
        page = Page()
        yield from self.draw(page)
        self.group.append(page)

    def handle(self, button: int) -> Request | None:
        by = 1 if button == A else across(button) + down(button)
        if not by or self.count == 1:
            return None
        self.index = (self.index + by) % self.count
        self.group.pop()
        return REFILL
