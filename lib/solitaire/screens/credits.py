"""The credits."""

from engine import VERSION
from solitaire.screens.pages import Pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App


class View(Pages):
    MENU_ITEM = "Credits"

    def __init__(self, app: "App") -> None:
        super().__init__(app, 1)

    def page(self, index: int) -> tuple[str, list[str]]:
        return "Credits", [
            "pybadge-solitaire " + VERSION,
            "",
            "Pyramid's rules and scoring follow Gary Ritchie's NeXTSTEP game. "
            "Aces High follows Solitaire Till Dawn.",
            "",
            "Made with CircuitPython and Adafruit's libraries. MIT licence.",
        ]
