"""What the buttons do at the result of a game."""

from engine import const
from solitaire.controls.requests import PASS_ON, Request
from solitaire.device.keys import SELECT, START, A, B, across, down
from solitaire.device.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls

    Outcome = tuple[str, list[str], list[tuple[str, Request]]]  # headline, lines and choices

_QUIET_MS = const(500)
_LONG_AGO = const(1 << 28)  # a press from before the result showed seems this old, or older


class Ending:
    def __init__(self, controls: "Controls", outcome: "Outcome") -> None:
        self._controls = controls
        self.won = controls.game.position.won()
        self.headline, self.lines, self.options = outcome
        self.index = min(controls.session.result_choice, len(self.options) - 1)
        self.pressed_at = 0  # or when it showed
        self._armed = False

    def press(self, button: int, at: int) -> Request | None:
        """The presses that were playing the game must not dismiss it, so it waits for a pause."""
        waited = elapsed(self.pressed_at, at)
        if waited < _LONG_AGO:
            self._armed |= waited >= _QUIET_MS
            self.pressed_at = at
        can_turn = (
            self._controls.stock_move is not None
        )  # the rules allow it, though it cannot help
        if button == SELECT and self.won:
            self.lines[0] = "A win is final"
            self._controls.session.refuse()
        elif button in (SELECT, START) or (button == B and self._armed and can_turn):
            return PASS_ON
        elif button == A and self._armed:
            return self.options[self.index][1]
        self.index = (self.index + across(button) + down(button)) % len(self.options)
        self._controls.session.result_choice = self.index
        return None
