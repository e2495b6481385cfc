"""The result of a game: what it says, and what its buttons do."""

from engine import const
from engine.booking import records_beaten
from engine.round import DEALS
from solitaire.controls.requests import BACK_TO_A_WIN, LOOK, NewGame, NextInRound, Press, Request
from solitaire.device.keys import SELECT, START, A, B, across, down
from solitaire.device.ticks import elapsed
from solitaire.words import counted, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls

_QUIET_MS = const(500)
_LONG_AGO = const(1 << 28)  # a press from before the result showed seems this old, or older
_RECORDS = {"score": "Best score!", "fewest": "Fewest left so far", "streak": "Best streak!"}


def _plain_ending(controls: "Controls") -> tuple[str, str]:
    game = controls.game
    if game.position.won():
        return "You won!", f"In {len(game.moves)} moves"
    return controls.layout.DEAD_END, counted(game.position.left(), "card") + " left"


class Ending:
    def __init__(self, controls: "Controls", note: str) -> None:
        self.controls = controls
        player, layout = controls.session.player, controls.layout
        game, position = player.game, layout.position
        self.won = position.won()
        self.headline, reckoning = layout.ending() or _plain_ending(controls)
        self.headline = controls.session.given_up or self.headline
        self.lines = [reckoning]
        if self._can_turn() and self.headline != "Given up":
            self.lines.append("Nothing in the stock can help")
        figures = [_RECORDS[record] for record in records_beaten(player)[:1]]
        score = position.score()
        if score is not None:
            figures.insert(0, f"New total {signed(player.total + score * player.leaving_costs())}")
        if len("".join(figures)) > 28:  # too long for one line
            self.lines += figures
        elif figures:
            self.lines.append("\n".join(figures))
        self.options: list[tuple[str, Request]] = [
            ("Next deal", NewGame(player.kind)),
            ("Retry", NewGame(player.kind, game.deal)),
        ]
        place = player.round.deal_in_hand
        if place:
            onward = "Scorecard" if place < DEALS else "Finish"
            self.options = [(onward, NextInRound())]
            best = player.round.bests[place - 1]
            note = note or ("✓ The best possible!" if score == best else f"Best possible +{best}")
        if not self.won:
            self.options.append(("Table", LOOK))
        if not self.won and game.moves and controls.session.grade:
            self.options.append(("Go back", BACK_TO_A_WIN))
            note = note or "It could have been won"
        if note:
            self.lines.append(note)
        self.index = min(controls.session.result_choice, len(self.options) - 1)
        self.pressed_at = 0  # or when it showed
        self._armed = False

    def press(self, button: int, at: int) -> Request | None:
        """The presses that were playing the game must not dismiss it, so it waits for a pause."""
        waited = elapsed(self.pressed_at, at)
        if waited < _LONG_AGO:
            self._armed |= waited >= _QUIET_MS
            self.pressed_at = at
        if button == SELECT and self.won:
            self.lines[0] = "A win is final"
            self.controls.session.refuse()
        elif button in (SELECT, START) or (button == B and self._armed and self._can_turn()):
            return Press(button, at)
        elif button == A and self._armed:
            return self.options[self.index][1]
        self.index = (self.index + across(button) + down(button)) % len(self.options)
        self.controls.session.result_choice = self.index
        return None

    def _can_turn(self) -> bool:
        """The rules may still allow moves of the stock, though none can help."""
        legal = self.controls.game.position.legal_moves()
        return bool(legal) and legal[-1] in self.controls.layout.STOCK_MOVES
