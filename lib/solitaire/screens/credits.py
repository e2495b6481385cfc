"""The credits."""

from engine import VERSION
from solitaire.controls.session import Session
from solitaire.screens.pages import Pages
from solitaire.screens.typesetting import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class View(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(session, 1)

    def draw(self, page: Page) -> "Iterator[None]":
        yield from page.paragraph(
            f"pybadge-solitaire {VERSION}\n"
            + "Pyramid's rules and scoring follow Gary Ritchie's NeXTSTEP game, whose inspector "
            "artwork was by Michael McCulloch. Aces High follows Solitaire Till Dawn.\n\n"
            "Made with CircuitPython and Adafruit's libraries. MIT licence."
        )
        yield from page.heading("Credits")
