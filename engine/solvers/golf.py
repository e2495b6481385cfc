"""The solver of Golf and TriPeaks: depth first, playing before turning."""

from engine import const
from engine.golf import Rules
from engine.solvers.golf_steps import Steps
from engine.solvers.replaying import Search
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Position

_SLICE = const(10)  # positions between yields: more than in other games, as each is quicker


class Solver(Search):
    HINT_LIMIT = 3800
    USUAL_SHARE = 0.93
    BOARD_SLOTS = 256
    PC_SLOTS = 1 << 18
    PC_LIMIT = 1_000_000_000

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        self.fewest = 52
        yield from self._explore(limit, True)
        if self.verdict == WINNABLE:
            yield from self.replay(self.path, goal)

    def advise(self) -> "Iterator[None]":
        self.fewest = 52
        self.path: list[int] = []
        if self.verdict != LOST:
            self.verdict = UNKNOWN
            yield from self._explore(self.limit, True)
        if self.verdict == LOST:  # what time is left goes on leaving the fewest cards
            yield from self._explore(self.limit, False)
        self.settled = self.verdict == WINNABLE or self.nodes < self.limit
        yield from self.replay(self.path)

    def towards(self, position: "Position", legal: list[int], wanted: int | None) -> int | None:
        """A path that was cut short goes on with the likeliest moves, which may even win."""
        if position.won():
            self.verdict = WINNABLE
        return legal[0] if wanted is None and not position.stuck() else wanted

    def _explore(self, limit: int, must_win: bool) -> "Iterator[None]":
        position = self.start()
        assert isinstance(position, Rules)
        yield
        steps = Steps(position, self.slots)
        yield
        path: list[int] = []
        forks: list[list[int]] = []  # for each move of the path, the others still to try
        moves = [] if must_win and (steps.lacks(0) or steps.lacks(1)) else steps.legal_moves()
        if position.won():
            self.verdict, self.path = WINNABLE, path
            return
        while moves or path:
            if not moves:
                steps.take_back(path.pop())
                moves = forks.pop()
                continue
            if self.nodes >= limit:
                return
            self.nodes += 1
            if not self.nodes % _SLICE:
                yield
            buried = position.waste[-1] >> 2
            path.append(moves.pop(0))
            forks.append(moves)
            steps.apply(path[-1])
            if position.left() < self.fewest:
                self.fewest, self.path = position.left(), path[:]
                if not self.fewest:
                    self.verdict = WINNABLE
                    return
            moves = steps.legal_moves()
            if must_win and moves and steps.lacks(~buried & 1):  # the ranks that it could take
                moves = []
        self.verdict = LOST
