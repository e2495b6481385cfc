"""The credits."""

from engine import VERSION
from solitaire.controls.session import Session
from solitaire.screens.pages import Pages
from solitaire.screens.typesetting import Page


class View(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(session, 1)

    def draw(self, page: Page) -> str:
        page.paragraph(
            f"pybadge-solitaire {VERSION}\n"
            + "Pyramid's rules and scoring follow Gary Ritchie's NeXTSTEP game, whose inspector "
            "artwork was by Michael McCulloch. Aces High follows Solitaire Till Dawn.\n\n"
            "Made with CircuitPython and Adafruit's libraries. MIT licence."
        )
        return "Credits"
