"""The result of a game: what it says, and what its buttons do."""

from engine import const
from engine.scorecard import BESTS, DEALS, IN_HAND
from engine.statistics import records
from solitaire.books import grade_of
from solitaire.controls.layout import Layout
from solitaire.controls.requests import BACK_TO_A_WIN, CONSULT, DEAL, NEXT_IN_ROUND, PRESS
from solitaire.controls.session import Session
from solitaire.device.keys import SELECT, START, A, B, across, down
from solitaire.device.ticks import elapsed
from solitaire.words import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request

_QUIET_MS = const(500)
_LONG_AGO = const(1 << 28)  # a press from before the result showed seems this old, or older
_RECORDS = {"score": "Best score!", "fewest": "Fewest cards!", "streak": "Best streak!"}


class Ending:
    def __init__(self, session: Session, layout: Layout, note: str) -> None:
        self._session = session
        player = session.player
        game, position = player.game, layout.position
        self.won = position.won()
        self.headline, reckoning = layout.ending()
        self.lines = [reckoning]
        figures = [_RECORDS[record] for record in records(player)[:1]]
        score = position.score()
        if score is not None:
            figures.insert(0, f"New total {signed(player.total + score * player.leaving_costs())}")
        if len("".join(figures)) > 28:  # too long for one line
            self.lines += figures
        elif figures:
            self.lines.append("\n".join(figures))
        self.options: list[tuple[str, Request]] = [
            ("Next deal", (DEAL, player.kind, 0)),
            ("Retry", (DEAL, player.kind, game.deal)),
        ]
        place = player.rounds[IN_HAND]
        if place:
            onward = "Scorecard" if place < DEALS else "Finish"
            self.options = [(onward, (DEAL, player.kind, NEXT_IN_ROUND))]
            best = player.rounds[BESTS + place - 1]
            note = note or ("✓ The best possible!" if score == best else f"Best possible +{best}")
        if not self.won and game.moves and grade_of(player.kind, game.deal or 1):
            self.options.append(("Go back", (CONSULT, BACK_TO_A_WIN)))
            note = note or "It could have been won"
        if note:
            self.lines.append(note)
        self.index = min(session.ending_choice, len(self.options) - 1)
        self.pressed_at = 0  # or when it showed
        self._armed = False

    def press(self, button: int, at: int) -> "Request | None":
        """The presses that were playing the game must not dismiss it, so it waits for a pause."""
        waited = elapsed(self.pressed_at, at)
        if waited < _LONG_AGO:
            self._armed |= waited >= _QUIET_MS
            self.pressed_at = at
        if button == SELECT and self.won:
            self.lines[0] = "A win is final"
            self._session.refuse()
        elif button in (SELECT, START) or (button == B and self._armed and self._can_turn()):
            return (PRESS, button, at)
        elif button == A and self._armed:
            return self.options[self.index][1]
        self.index = (self.index + across(button) + down(button)) % len(self.options)
        self._session.ending_choice = self.index
        return None

    def _can_turn(self) -> bool:
        """The rules may still allow moves of the stock, though none can help."""
        return bool(self._session.player.game.position.legal_moves())
