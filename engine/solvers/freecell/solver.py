"""FreeCell's solver.

It searches best first. Each position has a cost, each of its moves an estimate of the cost that it
leads to, and the cheapest move met so far is always the next to be made. Safe cards go home at
once. A board has room for only a small tree, so the search makes many short tries, each with the
estimates a little disturbed. They leave out moves that seldom help, and know positions by a hash,
so they can only find wins. If one runs out of moves, or many have failed, an exact try follows,
with every legal move and whole keys. Only that can show that a game is lost. The best path of any
try is then shortened and put through the rules.
"""

from engine import const
from engine.freecell import HOME, Rules, way_of
from engine.solvers.freecell.cards import Cards
from engine.solvers.freecell.search import POSITION_WORK, BestFirst
from engine.solvers.freecell.shortening import shorten
from engine.solvers.search import Search
from engine.verdicts import UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Generator, Iterator

_POSITIONS_A_SLICE = const(2)


class Solver(Search):
    HINT_LIMIT = 330
    BOARD_SLOTS = 256
    PC_SLOTS = 1 << 22
    PC_LIMIT = 1_000_000

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        return self._search(limit, False)

    def advise(self) -> "Iterator[None]":
        return self._search(self.limit, True)

    def _search(self, limit: int, guesses: bool) -> "Iterator[None]":
        found, line = yield from self._find(limit)
        if found != UNKNOWN:  # or else an earlier search's verdict stands
            self.verdict = found
        self.settled = self.verdict != UNKNOWN
        if guesses or found == WINNABLE:
            position = yield from self.played(())
            assert isinstance(position, Rules)
            yield from self._run(shorten(position, line), limit, False)
            if found == WINNABLE and not position.won():
                raise RuntimeError("the rules reject the solver's line")
            # A guess ends by sending a card home, so that one guess cannot undo the last.
            while line and way_of(line[-1]) != HOME:
                line = line[:-1]
            self.line = line

    def _find(self, limit: int) -> "Generator[None, None, tuple[str, array[int]]]":
        """A verdict, and the best path found."""
        position = yield from self.played(())
        assert isinstance(position, Rules)
        search = BestFirst(Cards(position), self.slots)
        yield from self._run(search.explore(), limit, True)
        return search.verdict, search.path

    def _run(self, steps: "Iterator[int]", limit: int, stops: bool) -> "Iterator[None]":
        """Run steps that yield their work, in slices, and count it in positions up to a limit."""
        work = 0
        for more in steps:
            work += more
            if work >= _POSITIONS_A_SLICE * POSITION_WORK:
                work -= _POSITIONS_A_SLICE * POSITION_WORK
                self.nodes = min(limit, self.nodes + _POSITIONS_A_SLICE)
                if stops and self.nodes == limit:
                    return
                yield
