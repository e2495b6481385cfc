"""Pages to leaf through. Only the one that shows is drawn, so any number fit in memory."""

from solitaire.controls.requests import Request
from solitaire.controls.session import Session
from solitaire.device.keys import A, across, down
from solitaire.device.power import NEVER
from solitaire.drawing.bitmaps import empty
from solitaire.screens.headed import Headed, heading
from solitaire.screens.typesetting import Page


class Pages(Headed):
    def __init__(self, session: Session, count: int) -> None:
        super().__init__(session, "", "◄► Page\nⒷ Back" if count > 1 else "Ⓑ Back")
        self.count = count
        self.index = 0
        self._page = Page()
        self._is_drawn = False
        self.group.append(self._page)

    def draw(self, page: Page) -> str:
        """Put the page at `index` on a blank one, and return its heading."""
        raise NotImplementedError

    def handle(self, button: int) -> Request | None:
        by = 1 if button == A else across(button) + down(button)
        if by and self.count > 1:
            self.index = (self.index + by) % self.count
            self._is_drawn = False
        return None

    def update(self, now: int) -> bool:
        """A page is drawn here, where the stack is shallowest: the libraries need most of it."""
        if self._is_drawn:
            return False
        page, self._is_drawn = self._page, True
        empty(page)
        title = self.draw(page)
        page.insert(0, heading(title, f"{self.index + 1}/{self.count}" * (self.count > 1)))
        return True

    def next_step_in(self, now: int) -> int:
        return NEVER
