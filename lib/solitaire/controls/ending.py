"""What the buttons do at the result of a game."""

from engine import const
from solitaire.controls.requests import PASS_ON, SHOW_RESULT, Request
from solitaire.device.keys import SELECT, START, A, B, across, down
from solitaire.device.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls

    Sheet = tuple[str, list[str], list[tuple[str, Request]]]  # a headline, lines and choices
    Outcome = tuple[Sheet | None, Sheet]  # in brief, if the game is lost; and in full

_QUIET_MS = const(500)
_LONG_AGO = const(1 << 28)  # a press from before the result showed seems this old, or older


class Ending:
    def __init__(self, controls: "Controls", outcome: "Outcome") -> None:
        self._controls = controls
        self._brief, self._full = outcome
        self.won = controls.game.position.won()
        self.pressed_at = 0  # or when it showed
        self._armed = False
        self._open_at(controls.session.result_choice)

    def _open_at(self, choice: str) -> None:
        """On the sheet that has that choice."""
        _, _, options = self._full
        is_in_full = choice in [label for label, _ in options]
        sheet = self._full if is_in_full else self._brief or self._full
        self.is_brief = sheet is self._brief
        self.headline, self.lines, self.options = sheet
        labels = [label for label, _ in self.options]
        self.index = labels.index(choice) if choice in labels else 0

    def press(self, button: int, at: int) -> Request | None:
        """The presses that were playing the game must not dismiss it, so it waits for a pause."""
        session, waited = self._controls.session, elapsed(self.pressed_at, at)
        if waited < _LONG_AGO:
            self._armed |= waited >= _QUIET_MS
            self.pressed_at = at
        # The rules may allow a turn, though it cannot help.
        turns = button == B and self._armed and self._controls.stock_move is not None
        if button == SELECT and self.won:
            self.lines[0] = "A win is final"
            session.refuse()
        elif button == B and not (self.is_brief or self.won):
            self._open_at("More")
            session.buttons.guard(at)
        elif button in (SELECT, START) or turns:
            return PASS_ON
        elif button == A and self._armed:
            _, request = self.options[self.index]
            if request is not SHOW_RESULT:
                return request
            _, _, options = self._full
            self._open_at(options[0][0])
            session.buttons.guard(at)
        self.index = (self.index + across(button) + down(button)) % len(self.options)
        session.result_choice = self.options[self.index][0]
        return None
