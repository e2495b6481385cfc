"""The settings screen."""

import gc
from collections import namedtuple

from engine import const
from solitaire.books import BOOK_DEALS
from solitaire.controls.requests import REFILL, NewGame, Request
from solitaire.controls.session import Session
from solitaire.device.cues import GAIN
from solitaire.device.keys import A, across, down
from solitaire.device.power import NEVER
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
from solitaire.device.size import WIDTH
from solitaire.drawing.bitmaps import panel
from solitaire.drawing.colours import HIGHLIGHT
from solitaire.drawing.text import Text
from solitaire.drawing.themes import use_look
from solitaire.scene import FLUSH_LEFT, FLUSH_RIGHT, LOUD, PLAIN
from solitaire.screens.fonts import load_font
from solitaire.screens.headed import BODY_TOP, Headed
from solitaire.screens.typesetting import BODY_WIDTH, MARGIN, Grid, Page
from solitaire.words import GRADES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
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
    "Some deals cannot be won",
    "Every new deal can be won",
    "Winnable: the easiest third",
    "Winnable: the middle third",
    "Winnable: the hardest third",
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
_ROW_HEIGHT = const(11)
_TOP = BODY_TOP - 1


class Rows:
    """The names and their values, a bar behind the chosen one, and a message about that."""

    def __init__(self, page: Page, message: Text) -> None:
        self.message = message
        self._bar = panel(0, 0, WIDTH, _ROW_HEIGHT, HIGHLIGHT)
        self._grid = Grid(MARGIN, _TOP, BODY_WIDTH, len(_SETTINGS), _ROW_HEIGHT)
        page.append(self._bar)
        page.append(self._grid)

    def fill(self, names: list[str], values: list[str]) -> "Iterator[None]":
        font = load_font("plain", "".join(names + values) + "◄ ►")
        for row, name in enumerate(names):
            yield
            self._grid.write(font, name, row, FLUSH_LEFT, PLAIN)
            self._grid.write(font, f"◄ {values[row]} ►", row, FLUSH_RIGHT, LOUD)
        self._grid.layout_cells()  # type: ignore[no-untyped-call]

    def show(self, row: int, value: str) -> None:
        grid, text = self._grid, f"◄ {value} ►"
        grid.pop_content((FLUSH_RIGHT, row))
        grid.write(load_font("plain", text), text, row, FLUSH_RIGHT, LOUD)
        grid.layout_cells()  # type: ignore[no-untyped-call]
        grid.insert(2 * row + 1, grid.pop())  # after its name, to be read out in order

    def point(self, row: int, note: str) -> None:
        self._bar.y = _TOP - 1 + row * _ROW_HEIGHT
        self.message.show(note)


class View(Headed):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "")
        usable = {  # not every platform has a backlight, or can count its free memory
            BRIGHTNESS: session.power.has_backlight,
            READOUT: hasattr(gc, "mem_free"),
        }
        self.options = [setting for setting in _SETTINGS if usable.get(setting.place, True)]
        self.names = [setting.name for setting in self.options]
        self.index = 0
        self._new_value = ""  # of the chosen setting, until it is drawn
        self.deals = session.settings[NEW_DEALS]

    def fill(self) -> "Iterator[None]":
        """Also after a change of look, so it starts from nothing."""
        while len(self.group):
            self.group.pop()
        looks, _ = yield from use_look(self.session.settings[THEME])
        self.choices, self.labels = [choice for choice, _ in looks], [name for _, name in looks]
        self.draw_frame("", "")
        page = Page()
        self.rows = Rows(page, self.message)
        values = [self._value(setting) for setting in self.options]
        yield from self.rows.fill(self.names, values)
        yield from page.heading("Settings")
        self.group.append(page)
        self.rows.point(self.index, self.describe())

    def _value(self, setting: Setting) -> str:
        if setting.place == THEME:
            return self.labels[self._look()]
        return setting.values[self.session.settings[setting.place]]

    def _look(self) -> int:
        """The place in the list of the one in use."""
        choice = self.session.settings[THEME]
        return self.choices.index(choice) if choice in self.choices else 0

    def describe(self) -> str:
        _, note, place, _ = self.options[self.index]
        session = self.session
        has_no_book = session.grade is None and (session.player.game.deal or 0) <= BOOK_DEALS
        if place == NEW_DEALS and session.settings[place] and has_no_book:
            return "Not in this game: it has no book"
        return note if isinstance(note, str) else note[self.session.settings[place]]

    def press(self, button: int, at: int) -> Request | None:
        request, player = super().press(button, at), self.session.player
        untouched = not (player.game.started or player.game.aided or player.round.deal_in_hand)
        is_leaving = request is not None and request is not REFILL
        if is_leaving and untouched and self.session.settings[NEW_DEALS] not in (0, self.deals):
            return NewGame(player.kind, then=request)
        return request

    def handle(self, button: int) -> Request | None:
        by = 1 if button == A else across(button)
        if by and self.options[self.index].place == THEME:
            self.session.settings[THEME] = self.choices[(self._look() + by) % len(self.choices)]
            del self.rows
            return REFILL
        if by:
            self._change(by)
        self.index = (self.index + down(button)) % len(self.options)
        self.rows.point(self.index, self.describe())
        return None

    def update(self, now: int) -> bool:
        """A label needs more of the stack than a press has left, so a new value is drawn here."""
        if not self._new_value:
            return False
        self.rows.show(self.index, self._new_value)
        self._new_value = ""
        return True

    def next_step_in(self, now: int) -> int:
        return NEVER

    def _change(self, by: int) -> None:
        session = self.session
        _, _, place, values = self.options[self.index]
        session.settings[place] = (session.settings[place] + by) % len(values)
        self._new_value = values[session.settings[place]]
        session.power.light_up()
        session.buttons.stop_repeating()
        session.effects.play(GAIN)  # a sample of the sound and the lights
