"""Klondike's solver, for one card at a time or three.

It searches depth first, and plays any card that turning can reach as if it lay on top of the
waste. One bad early move can cost a long search everything, so it makes many short tries, each
with the moves in a slightly different order. The first tries leave out the moves that seldom help;
whenever one runs out of moves, the next is broader. Only the broadest leaves out nothing, so only
it can show that a game is lost. The best path of any try is then put through the rules, with the
turns that it needs, and becomes the line.
"""

from engine import const
from engine.klondike import Rules
from engine.solvers.klondike.cards import Cards
from engine.solvers.klondike.line import line_of
from engine.solvers.klondike.moves import COMPLETE, Moves
from engine.solvers.klondike.search import DepthFirst
from engine.solvers.search import Search
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

_SHORTEST_TRY = const(130)  # positions
_SHORTEST_COMPLETE_TRY = const(520)


class Solver(Search):
    HINT_LIMIT = 630
    USUAL_SHARE = 0.97
    BOARD_SLOTS = 128
    PC_LIMIT = 100_000

    _path = b""  # the best moves found, without their turns
    _breadth = 0  # that the tries came to

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        self.verdict = yield from self._search(limit)
        if self.verdict == WINNABLE:
            yield from self._make_line(True)

    def advise(self) -> "Iterator[None]":
        found = yield from self._search(self.limit)
        if found != UNKNOWN:  # or else an earlier search's verdict stands
            self.verdict = found
        self.settled = self.verdict != UNKNOWN
        yield from self._make_line(found == WINNABLE)

    def _search(self, limit: int) -> "Generator[None, None, str]":
        """Set the path, and return a verdict. The working data goes when this ends."""
        position = yield from self.played(b"")
        assert isinstance(position, Rules)
        if position.stuck() and not position.won():
            return LOST
        yield
        moves = Moves(Cards(position))
        search = DepthFirst(moves)
        while self.nodes < limit:
            # Every second try is twice as long, every fourth four times, and so on.
            number = search.tries + 1
            length = _SHORTEST_COMPLETE_TRY if moves.breadth == COMPLETE else _SHORTEST_TRY
            length *= number & -number
            ran_out = yield from search.explore(self, min(limit, self.nodes + length))
            if ran_out and moves.breadth < COMPLETE:
                moves.breadth += 1
                ran_out = False
            self._path, self._breadth = search.path, moves.breadth
            if not search.least_work:
                return WINNABLE
            if ran_out:
                return LOST
        return UNKNOWN

    def _make_line(self, wins: bool) -> "Iterator[None]":
        position = yield from self.played(b"")
        assert isinstance(position, Rules)
        # In threes, an early play changes which cards come up. The broadest search takes cards
        # back from home, which an early play could cover.
        hurries = position.DRAW == 1 and self._breadth != COMPLETE
        self.line = yield from line_of(position, self._path, hurries)
        if wins and not position.won():
            raise RuntimeError("the rules reject the solver's line")
