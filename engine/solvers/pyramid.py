"""Pyramid's solver: which searches make a verdict, and which make the best hint."""

from engine import const
from engine.pyramid import BONUS, PASSES, TURN
from engine.solvers.pyramid_search import Search
from engine.solvers.search import SLICE
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FIRST_TRY = const(500)  # positions


class Solver(Search):
    GOALS = ("win", "clear")
    HINT_LIMIT = 2200
    BOARD_SLOTS = 256
    PC_SLOTS = 1 << 22
    PC_LIMIT = 1 << 29

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        yield from self._prepare(limit)
        yield from self._try(limit, goal, PASSES)
        self.verdict = self.outcome
        if self.verdict == WINNABLE:
            yield from self.replay(self.path, goal)

    def advise(self) -> "Iterator[None]":
        yield from self._prepare(self.limit)
        if self.verdict == UNKNOWN:
            yield from self._try(self.limit, "win", PASSES)
            self.verdict, self.score = self.outcome, None
        if self.verdict != WINNABLE:
            # A finished search for a win has already met every way to clear the pyramid.
            if self.verdict == LOST and not (self.cleared_in and self.pyramid):
                yield from self._try(self.limit, "score", PASSES)
            yield from self.replay(self.path)
            yield from self._play_plainly()
        elif not self.relaxed:
            yield from self._win_sooner()
        elif self.cleared_in:  # with no score, one win is as good as another
            yield from self.replay(self.path, "win")
        self.settled = self.outcome != UNKNOWN

    def _try(self, limit: int, goal: str, clear_by: int) -> "Iterator[None]":
        """Search in two orders, since a deal that is slow in one is often quick in the other."""
        self.sorts = True
        first = min(self.nodes + _FIRST_TRY, (self.nodes + limit) // 2)
        yield from self._explore(first, goal, clear_by)
        if self.outcome == UNKNOWN:
            self.sorts = False
            yield from self._explore(limit, goal, clear_by)

    def _win_sooner(self) -> "Iterator[None]":
        """Look for a win that clears in an earlier pass, noting any better line that is no win."""
        path, cleared_in = None, BONUS.index(self.score or 0)
        if not cleared_in:  # the win is this search's own
            path, cleared_in = self.path, self.cleared_in
        talon = bin(self.talon & ~self.buried_kings).count("1")
        cards = bin(self.pyramid).count("1") + talon
        self.outcome = WINNABLE
        while self.outcome == WINNABLE and self.pyramid and cleared_in > self.time >> 5:
            self.best = cards + BONUS[cleared_in]
            yield from self._try(self.limit, "win", cleared_in - 1)
            if self.outcome == WINNABLE:
                path, cleared_in = self.path, self.cleared_in
            elif self.best > cards + BONUS[cleared_in]:
                self.given_up = self.best - cards
        if path is not None:
            yield from self.replay(path, "win")

    def _play_plainly(self) -> "Iterator[None]":
        """Take the first legal move every time, and keep that line if it scores more."""
        position = self.start()
        line = bytearray()
        useful = 0  # the moves up to the last discard
        legal = position.legal_moves()
        while legal:
            if not len(line) & SLICE:
                yield
            position.apply(legal[0])
            line.append(legal[0])
            if legal[0] < TURN:
                useful = len(line)
            legal = position.legal_moves()
        if position.won() or not self.line or (position.score() or 0) > (self.score or 0):
            self.line, self.score = bytes(line[:useful]), position.score()
            if position.won():
                self.verdict = WINNABLE
