"""The line that hints are following, and what is known about it."""

from binascii import crc32

from engine import const
from engine.game import Game
from engine.verdicts import UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Line

_MOST_RECENT = const(120)  # moves


def checksum(moves: "Line", count: int) -> int:
    """By which a game's first moves are known again. A worn heap has no room for a long copy."""
    return crc32(memoryview(moves)[:count])  # type: ignore[arg-type]


class Plan:
    def __init__(
        self,
        made: "Line" = b"",
        line: "Line" = b"",
        verdict: str = UNKNOWN,
        score: int | None = None,
        given_up: int | None = None,
        lasts: int = 0,
        after: int | None = None,  # how many of `made` the line follows, if not all
    ) -> None:
        self._first = len(made) if after is None else after
        self.older = max(0, self._first - _MOST_RECENT)  # the moves that are not kept
        self._checksum = checksum(made, self.older)
        self.line = made[self.older : self._first] + line
        self.verdict = verdict
        self.score = score  # at the end of the line, in a game that keeps one
        self.given_up = given_up  # a higher score, from a line that does not win
        self._lasts = lasts  # the moves after which a fresh search may do better; 0 for never

    def length(self) -> int:
        """Of the game at the end of the line."""
        return self.older + len(self.line)

    def has_older_moves(self, game: Game) -> bool:
        return len(game.moves) >= self.older and checksum(game.moves, self.older) == self._checksum

    def ahead(self, game: Game) -> "Line":
        """The moves still to make; none, once the player has left the line."""
        made = len(game.moves)
        holds = made >= self._first or self.verdict == WINNABLE  # only a win holds further back
        if not (holds and made < self.length() and self.has_older_moves(game)):
            return b""
        recent = game.moves[self.older :]
        return self.line[len(recent) :] if self.line[: len(recent)] == recent else b""

    def stale(self, game: Game) -> bool:
        return 0 < self._lasts <= len(game.moves) - self._first
