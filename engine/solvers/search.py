"""What every solver shares: three verdicts, and lines that count only once the rules replay them.

The methods that search are generators. Each yields after some tens of milliseconds of a board's
time, so that the caller can read its buttons, and carries on when it is next asked.
"""

from engine import const
from engine.game import Game
from engine.position import Position
from engine.verdicts import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator

    from engine.position import Move

SLICE = const(7)  # a search yields when its count of positions has these bits clear
SEARCH_MS = const(3600)  # what a solver's HINT_LIMIT takes on a board


class Search:
    """A search from a game's position, or from an earlier one."""

    GOALS: "tuple[str, ...]" = ("win",)
    HINT_LIMIT = 0  # the positions that a board searches before it gives up: about SEARCH_MS
    USUAL_SHARE = 1.0  # the share of SEARCH_MS that HINT_LIMIT positions usually take
    BOARD_SLOTS = 0  # the size of a board's table of positions seen: a power of two, from 256
    PC_SLOTS = 1 << 16
    PC_LIMIT = 0  # where a PC gives up, unless told otherwise

    def __init__(self, game: Game, after: int | None = None, slots: int = 0) -> None:
        self.game = game
        self.after = len(game.moves) if after is None else after
        self.slots = slots or self.BOARD_SLOTS
        self.nodes = 0
        self.limit = self.HINT_LIMIT  # of `advise`
        self.verdict = UNKNOWN
        self.line = game.position.line(())  # reaches the goal if the verdict is WINNABLE
        self.score: int | None = None  # at the end of the line
        self.given_up: int | None = None  # a higher score, from a line that does not win
        self.settled = False  # whether `advise` left nothing for a later search to better

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        """Set the verdict, and the line if there is one, within `limit` positions."""
        raise NotImplementedError

    def advise(self) -> "Iterator[None]":
        """As prove, within `self.limit`, but set the best line found whatever the verdict.

        A verdict and score that are set beforehand are an earlier search's, and still true.
        The line may then be left empty, if no better one is found.
        """
        raise NotImplementedError

    def played(self, line: "Iterable[Move]") -> "Generator[None, None, Position]":
        """A new position: the search's own, after a line that is known to be legal."""
        position = self.game.position_after(0)
        made = (self.game.moves[index] for index in range(self.after))  # a copy may not fit
        for moves in (made, line):
            for done, move in enumerate(moves):
                if not done & 31:
                    yield
                position.apply(move)
        return position
