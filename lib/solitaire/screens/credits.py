"""The credits."""

from engine import VERSION
from solitaire.controls.session import Session
from solitaire.screens.pages import Pages


class View(Pages):
    def __init__(self, session: Session) -> None:
        super().__init__(session, 1)

    def page(self, index: int) -> tuple[str, list[str]]:
        return "Credits", [
            "pybadge-solitaire " + VERSION,
            "Pyramid's rules and scoring follow Gary Ritchie's NeXTSTEP game, whose inspector "
            "artwork was by Michael McCulloch. Aces High follows Solitaire Till Dawn.",
            "",
            "Made with CircuitPython and Adafruit's libraries. MIT licence.",
        ]
