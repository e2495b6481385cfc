"""The solver of Golf and TriPeaks.

It searches depth first by the rules' own moves, playing the last-dealt card first and turning last.
It leaves a position when the cards still to come cannot serve every rank, or when the same layout
has failed with as large a stock: golf_steps.py keeps count of both.
"""

from engine import const
from engine.cards import PACK
from engine.golf import Rules
from engine.solvers.golf_steps import Steps
from engine.solvers.replaying import replay
from engine.solvers.search import Search
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Move, Position

_SLICE = const(10)  # positions between yields: more than in other games, as each is quicker


class Solver(Search):
    HINT_LIMIT = 3800
    USUAL_SHARE = 0.8
    BOARD_SLOTS = 256
    PC_SLOTS = 1 << 18
    PC_LIMIT = 1_000_000_000

    path: "list[Move]"  # the line that leaves the fewest cards so far

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        self.path, self.fewest = [], PACK
        yield from self._explore(limit, True)
        if self.verdict == WINNABLE:
            position = yield from self.played(b"")
            yield from replay(self, position, self.path, goal)

    def advise(self) -> "Iterator[None]":
        self.path, self.fewest = [], PACK
        if self.verdict != LOST:
            self.verdict = UNKNOWN
            yield from self._explore(self.limit, True)
        if self.verdict == LOST:  # what time is left goes on leaving the fewest cards
            yield from self._explore(self.limit, False)
        self.settled = self.verdict == WINNABLE or self.nodes < self.limit
        position = yield from self.played(b"")
        yield from replay(self, position, _played_out(position, self.path))
        if position.won():
            self.verdict = WINNABLE

    def _explore(self, limit: int, must_win: bool) -> "Iterator[None]":
        position = self.game.position_after(self.after)
        assert isinstance(position, Rules)
        if position.won():
            self.verdict = WINNABLE
            return
        yield
        steps = Steps(position, self.slots)
        yield
        supply = steps.supply
        trail: list[Move] = []  # the moves that lead to the position in hand
        forks: list[list[Move]] = []  # for each of them, the others still to try
        untried = [] if must_win and (supply.lacks(0) or supply.lacks(1)) else steps.worth_trying()
        while untried or trail:
            if not untried:
                steps.take_back(trail.pop())
                untried = forks.pop()
                continue
            if self.nodes >= limit:
                return
            self.nodes += 1
            if not self.nodes % _SLICE:
                yield
            buried = steps.top
            trail.append(untried.pop(0))
            forks.append(untried)
            steps.apply(trail[-1])
            if position.left() < self.fewest:
                self.fewest, self.path = position.left(), trail[:]
                if position.won():
                    self.verdict = WINNABLE
                    return
            untried = steps.worth_trying()
            # Burying a card can only starve the ranks beside it: the odd ones, or the even.
            if must_win and untried and supply.lacks((buried + 1) % 2):
                untried = []
        self.verdict = LOST


def _played_out(position: "Position", path: "list[Move]") -> "Iterator[Move]":
    """A path that was cut short goes on with the likeliest moves, which may even win."""
    yield from path
    while not position.stuck():
        yield position.legal_moves()[0]
