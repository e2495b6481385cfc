"""The settings screen."""

from solitaire import effects
from solitaire.screens.chooser import Chooser
from solitaire.text import FLUSH_RIGHT, GOLD, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.app import App

_SWITCH = ("Off", "On")
# In the order of solitaire.settings: a name, what it is for, and its values.
_SETTINGS = (
    ("Sound", "Quiet beeps as you play", _SWITCH),
    ("Lights", "The lights below the screen", _SWITCH),
    ("Brightness", "Dimmer saves the battery", ("1", "2", "3", "4", "5")),
    ("Animation", "Cards slide, and wins bounce", _SWITCH),
    ("Suit colours", "Auto: as suits each game", ("Auto", "Two", "Four")),
    ("Winnable deals only", "New deals can always be won", _SWITCH),
)


class View(Chooser):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "Settings", [setting[0] for setting in _SETTINGS])
        self._values = [
            self.add(Text(106, item.y, 50, 1, FLUSH_RIGHT, GOLD)) for item in self.items
        ]
        self._show_values()
        self.point()

    def _show_values(self) -> None:
        for index in range(len(_SETTINGS)):
            self._values[index].show(f"◄ {_SETTINGS[index][2][self.app.settings[index]]} ►")

    def describe(self) -> str:
        return _SETTINGS[self.index][1]

    def sideways(self, by: int) -> None:
        app, index = self.app, self.index
        app.settings[index] = (app.settings[index] + by) % len(_SETTINGS[index][2])
        self._show_values()
        app.buttons.stop_repeating()
        app.power.light_up()
        app.effects.play(effects.DISCARD)  # a sample of the sound and the lights

    def choose(self) -> None:
        self.sideways(1)

    def back(self) -> None:
        self.app.open("menu", "Settings")
