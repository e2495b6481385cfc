"""Pages to leaf through. Only the one that shows is drawn, so any number fit in memory."""

from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across, down
from solitaire.screens.headed import Headed, heading
from solitaire.screens.typesetting import Page


class Pages(Headed):
    def __init__(self, session: Session, count: int) -> None:
        super().__init__(session, "", "◄► Page\nⒷ Back" if count > 1 else "Ⓑ Back")
        self.count = count
        self.index = 0
        self._page = Page()
        self.group.append(self._page)
        self._show()

    def draw(self, page: Page) -> str:
        """Put the page at `index` on a blank one, and return its heading."""
        raise NotImplementedError

    def handle(self, button: int) -> Request | None:
        by = 1 if button == A else across(button) + down(button)
        if by and self.count > 1:
            self.index = (self.index + by) % self.count
            self._show()
        return None

    def _show(self) -> None:
        page = self._page
        while len(page):
            page.pop()
        title = self.draw(page)
        page.insert(0, heading(title, f"{self.index + 1}/{self.count}" * (self.count > 1)))
