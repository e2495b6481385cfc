"""The settings screen."""

from engine import const
from solitaire.controls.requests import DEAL
from solitaire.controls.session import Session
from solitaire.device.cues import GAIN
from solitaire.device.keys import A, across
from solitaire.device.settings import WINNABLE_ONLY
from solitaire.device.size import WIDTH
from solitaire.drawing.text import Text
from solitaire.scene import FLUSH_RIGHT, LOUD
from solitaire.screens.chooser import Chooser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request

_SWITCH = ("Off", "On")
# In the order of solitaire.device.settings: a name, what it is for, and its values.
_SETTINGS = (
    ("Sound", "Quiet beeps as you play", _SWITCH),
    ("Lights", "The lights below the screen", _SWITCH),
    ("Brightness", "Dimmer saves the battery", ("1", "2", "3", "4", "5")),
    ("Animation", "Cards slide, and wins bounce", _SWITCH),
    ("Suit colours", "Auto: as suits each game", ("Auto", "Two", "Four")),
    ("Winnable deals only", "New deals can always be won", _SWITCH),
    ("Readout", "Free memory and frame time", _SWITCH),
)
_READOUT = const(6)  # which is not saved


class View(Chooser):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Settings", [setting[0] for setting in _SETTINGS])
        self._values = [
            self.add(Text(WIDTH - 54, bar.y + 1, 50, 1, FLUSH_RIGHT, LOUD))
            for bar in self.rows.bars
        ]
        self._show_values()
        self._deals = session.settings[WINNABLE_ONLY]

    def press(self, button: int, at: int) -> "Request | None":
        request, player = super().press(button, at), self.session.player
        if (
            request
            and self.session.settings[WINNABLE_ONLY] > self._deals
            and not player.game.started
        ):
            return (DEAL, player.kind, 0)
        return request

    def _show_values(self) -> None:
        chosen = list(self.session.settings[:_READOUT]) + [self.session.shows_readout]
        for index in range(len(_SETTINGS)):
            self._values[index].show(f"◄ {_SETTINGS[index][2][chosen[index]]} ►")

    def describe(self) -> str:
        return _SETTINGS[self.index][1]

    def handle(self, button: int) -> "Request | None":
        session, index, by = self.session, self.index, 1 if button == A else across(button)
        if not by:
            return super().handle(button)
        if index == _READOUT:
            session.shows_readout = not session.shows_readout
        else:
            session.settings[index] = (session.settings[index] + by) % len(_SETTINGS[index][2])
        self._show_values()
        session.repeats = False
        session.cue = GAIN  # a sample of the sound and the lights
        return None
