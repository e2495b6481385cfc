"""The settings screen."""

from engine import const
from solitaire.books import GRADES
from solitaire.controls.requests import NewGame, Request
from solitaire.controls.session import Session
from solitaire.device.cues import GAIN
from solitaire.device.keys import A, across
from solitaire.device.settings import NEW_DEALS, READOUT
from solitaire.device.size import WIDTH
from solitaire.drawing.text import Text
from solitaire.scene import FLUSH_RIGHT, LOUD
from solitaire.screens.chooser import Chooser

_SWITCH = ("Off", "On")
# In the order of solitaire.device.settings: a name, what it is for, and its values.
_SETTINGS = (
    ("Sound", "Quiet beeps as you play", _SWITCH),
    ("Lights", "The lights below the screen", _SWITCH),
    ("Brightness", "Dimmer saves the battery", ("1", "2", "3", "4", "5")),
    ("Animation", "Cards slide, and wins bounce", _SWITCH),
    ("Suit colours", "Auto: as suits each game", ("Auto", "Two", "Four")),
    ("New deals", "", ("Any", "Winnable") + GRADES[1:]),
    ("Readout", "Free memory and frame time", _SWITCH),
)
_DEALS = (
    "Some deals cannot be won",
    "Every new deal can be won",
    "Winnable: the easiest third",
    "Winnable: the middle third",
    "Winnable: the hardest third",
)
_READOUT = const(6)  # which is not saved


class View(Chooser):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Settings", [setting[0] for setting in _SETTINGS])
        self._values = [
            self.add(Text(WIDTH - 60, bar.y + 1, 56, 1, FLUSH_RIGHT, LOUD))
            for bar in self.rows.bars
        ]
        self._show_values()
        self._deals = session.settings[NEW_DEALS]

    def press(self, button: int, at: int) -> Request | None:
        request, player = super().press(button, at), self.session.player
        untouched = not (player.game.started or player.round.deal_in_hand)
        if request and untouched and self.session.settings[NEW_DEALS] not in (0, self._deals):
            return NewGame(player.kind)
        return request

    def _show_values(self) -> None:
        chosen = list(self.session.settings[:_READOUT]) + [self.session.settings[READOUT]]
        for index in range(len(_SETTINGS)):
            self._values[index].show(f"◄ {_SETTINGS[index][2][chosen[index]]} ►")

    def describe(self) -> str:
        return _SETTINGS[self.index][1] or _DEALS[self.session.settings[NEW_DEALS]]

    def handle(self, button: int) -> Request | None:
        session, index, by = self.session, self.index, 1 if button == A else across(button)
        if not by:
            return super().handle(button)
        if index == _READOUT:
            session.settings[READOUT] ^= 1
        else:
            session.settings[index] = (session.settings[index] + by) % len(_SETTINGS[index][2])
        self._show_values()
        self.rows.point(index, self.describe())
        session.power.light_up()
        session.buttons.stop_repeating()
        session.effects.play(GAIN)  # a sample of the sound and the lights
        return None
