"""The line that hints are following, and what is known about it."""

from engine.game import Game
from engine.verdicts import UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Line


class Plan:
    def __init__(
        self,
        made: "Line" = b"",
        line: "Line" = b"",
        verdict: str = UNKNOWN,
        score: int | None = None,
        given_up: int | None = None,
        lasts: int = 0,
    ) -> None:
        self.line = made + line
        self.verdict = verdict
        self.score = score  # at the end of the line, in a game that keeps one
        self.given_up = given_up  # a higher score, from a line that does not win
        self._lasts = lasts  # the moves after which a fresh search may do better; 0 for never
        self._first = len(made)

    def ahead(self, game: Game) -> "Line":
        """The moves still to make; none, once the player has left the line."""
        made = len(game.moves)
        holds = made >= self._first or self.verdict == WINNABLE  # only a win holds further back
        return self.line[made:] if holds and self.line[:made] == game.moves else b""

    def stale(self, game: Game) -> bool:
        return 0 < self._lasts <= len(game.moves) - self._first
