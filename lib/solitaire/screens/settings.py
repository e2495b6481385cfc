"""The settings screen."""

import gc
from collections import namedtuple

from solitaire.books import kinds_of_deal
from solitaire.controls.requests import NewGame, Request
from solitaire.controls.session import Session
from solitaire.device.cues import GAIN
from solitaire.device.keys import A, across
from solitaire.device.settings import (
    ANIMATION,
    BRIGHTNESS,
    LIGHTS,
    NEW_DEALS,
    READOUT,
    SOUND,
    SUIT_COLOURS,
    THEME,
)
from solitaire.drawing.bitmaps import empty
from solitaire.drawing.readout import Readout
from solitaire.drawing.themes import use_look
from solitaire.screens.chooser import Chooser, whole_list
from solitaire.words import GRADES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple

    class Setting(NamedTuple):
        name: str
        note: str | tuple[str, ...]  # or one for each value
        place: int  # its index in the session's settings
        values: tuple[str, ...]

else:
    Setting = namedtuple("Setting", "name note place values")

_SWITCH = ("Off", "On")
_DEALS = (
    "This game: some cannot be won",
    "This game: only winnable deals",
    "This game: the easiest third",
    "This game: the middle third",
    "This game: the hardest third",
)
_SETTINGS = (
    Setting("Sound", "Quiet beeps as you play", SOUND, _SWITCH),
    Setting("Lights", "The lights below the screen", LIGHTS, _SWITCH),
    Setting("Brightness", "Dimmer saves the battery", BRIGHTNESS, ("1", "2", "3", "4", "5")),
    Setting("Animation", "Cards slide, and wins bounce", ANIMATION, _SWITCH),
    Setting("Suit colours", "Auto: as suits each game", SUIT_COLOURS, ("Auto", "Two", "Four")),
    Setting("New deals", _DEALS, NEW_DEALS, ("Any", "Winnable") + GRADES[1:]),
    Setting("Look", "The cloth and the cards", THEME, ()),  # its values are read from files
    Setting("Readout", "Free memory and frame time", READOUT, _SWITCH),
)


class View(Chooser):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "")
        usable = {  # not every platform has a backlight, or can count its free memory
            BRIGHTNESS: session.power.has_backlight,
            READOUT: hasattr(gc, "mem_free"),
        }
        self._options = [setting for setting in _SETTINGS if usable.get(setting.place, True)]
        self._kinds_of_deal = kinds_of_deal(session.player.kind)
        self._deals = self._value(NEW_DEALS)  # as the screen opened
        self._draw(0)

    def _index(self, place: int) -> int:
        """Each game has its own setting of New deals."""
        return place + self.session.player.kind if place == NEW_DEALS else place

    def _value(self, place: int) -> int:
        """A game with no grades, or no book, deals the nearest that it has."""
        value = self.session.settings[self._index(place)]
        return min(value, self._kinds_of_deal - 1) if place == NEW_DEALS else value

    def _draw(self, index: int) -> None:
        """From nothing, in the look that is chosen."""
        empty(self.group)
        self._looks, _ = use_look(self.session.settings[THEME])
        self.draw_frame("Settings", "")
        self.name_way_out()
        self.offer(whole_list([setting.name for setting in self._options]), index)
        for row in range(len(self._options)):
            self._show_value(row)

    def _show_value(self, row: int) -> None:
        _, _, place, values = self._options[row]
        value = self._looks[self._look()][1] if place == THEME else values[self._value(place)]
        self.rows.show_value(row, f"◄ {value} ►")

    def _look(self) -> int:
        """The place in the list of the one in use."""
        choices, choice = [choice for choice, _ in self._looks], self.session.settings[THEME]
        return choices.index(choice) if choice in choices else 0

    def describe(self) -> str:
        _, note, place, _ = self._options[self.rows.chosen]
        if place == NEW_DEALS and self._kinds_of_deal == 1:
            return "None is known to be winnable"
        return note if isinstance(note, str) else note[self._value(place)]

    def press(self, button: int, at: int) -> Request | None:
        request, player = super().press(button, at), self.session.player
        untouched = not (player.game.started or player.game.aided or player.round.deal_in_hand)
        if request and untouched and self._value(NEW_DEALS) not in (0, self._deals):
            return NewGame(player.kind, then=request)
        return request

    def handle(self, button: int) -> Request | None:
        by, row = 1 if button == A else across(button), self.rows.chosen
        if by and self._options[row].place == THEME:
            self.session.settings[THEME], _ = self._looks[(self._look() + by) % len(self._looks)]
            self._draw(row)
        elif by:
            self._change(row, by)
        return super().handle(button)

    def _change(self, row: int, by: int) -> None:
        session = self.session
        _, _, place, values = self._options[row]
        count = self._kinds_of_deal if place == NEW_DEALS else len(values)
        if count == 1:
            session.refuse()
            return
        session.settings[self._index(place)] = (self._value(place) + by) % count
        session.readout = (session.readout or Readout()) if session.settings[READOUT] else None
        self._show_value(row)
        session.power.light_up()
        session.buttons.stop_repeating()
        session.effects.play(GAIN)  # a sample of the sound and the lights
