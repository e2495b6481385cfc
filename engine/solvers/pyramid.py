"""Pyramid's solver: depth first over discards, with the turns between them left implicit."""

from engine import const
from engine.pyramid import BONUS, KING, PASSES, Rules, discard
from engine.solvers.pyramid_steps import TALON, Steps, uncovered
from engine.solvers.search import SLICE
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SOON = const(800)  # positions within which a hint may go on improving a line
_SALVAGE = const(400)  # the least that is spent on the score of a lost game


class Solver(Steps):
    GOALS = ("win", "clear")
    HINT_LIMIT = BACK_LIMIT = 10_000
    BOARD_SLOTS = 256
    PC_SLOTS = 1 << 22
    PC_LIMIT = 1 << 29

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        yield from self._prepare(limit)
        yield from self._explore(limit, goal, PASSES)
        self.verdict = self.outcome
        if self.verdict == WINNABLE:
            yield from self.replay(self.path, goal)

    def advise(self) -> "Iterator[None]":
        yield from self._prepare(self.HINT_LIMIT)
        yield from self._explore(self.HINT_LIMIT, "win", PASSES)
        self.verdict = self.outcome
        while self.outcome == WINNABLE and self.cleared_in > self.time >> 5:
            yield from self._explore(_SOON, "win", self.cleared_in - 1)
        # A finished search for a win has already met every way to clear the pyramid.
        if self.verdict == LOST and not (self.cleared_in and self.pyramid):
            limit = min(self.HINT_LIMIT, max(_SOON, self.nodes + _SALVAGE))
            yield from self._explore(limit, "score", PASSES)
        yield from self.replay(self.path, "win" if self.verdict == WINNABLE else "")

    def _prepare(self, limit: int) -> "Iterator[None]":
        start = self.start()
        assert isinstance(start, Rules)
        yield
        yield from self._number_places(start)
        # Rows of 32 entries, two numbers each: a well-used heap has only small pieces free.
        self.seen: list[list[int] | None] = [None] * (self.slots // 32)
        self.epoch = 0  # tells one search's table entries from the last one's
        self.best = 999  # so that the easier game's lines are not kept
        # If the pyramid will not clear even with the talon spread face up, no way is left.
        yield from self._explore(limit // 2, "spread", PASSES)
        if self.outcome == LOST:
            self.ways[0] = 0
        self.path: list[int] = []  # the discards of the best line so far
        self.best = -1
        self.cleared_in = 0  # the pass in which that line clears the pyramid, if it does

    def _explore(self, limit: int, goal: str, clear_by: int) -> "Iterator[None]":
        """Search until the goal is met, keeping the best line. The goal "score" is never met."""
        self.outcome = LOST
        ways = [-1] * 6 if goal == "score" else self.ways[:]
        if not all(ways):
            return
        self.epoch += 1
        cards, with_suits, kings = self.cards, self.with_suits, self.by_rank[KING]
        last_slot, epoch = self.slots - 1, self.epoch << 16
        # By depth: the position, its worth, and the discard and ways that led to it.
        pyramids, talons, worths, cleared, path, ways_before = [[0] * 26 for _ in range(6)]
        pyramid, talon, time = self.pyramid, self.talon, self.time
        depth = worth = 0
        steps: list[int] = []  # discards to try: depth << 19 | time << 12 | place << 6 | place
        while True:
            if self.nodes >= limit:
                self.outcome = UNKNOWN
                return
            self.nodes += 1
            if not self.nodes & SLICE:
                yield

            free = uncovered(pyramid)
            while free & kings:
                king = free & kings
                pyramid ^= king & -king
                worth += 1
                free = uncovered(pyramid)
            while time & 31:  # back to the top of the waste, past cards gone and kings
                top = 1 << (time & 31) - 1
                if talon & top & ~self.buried_kings:
                    break
                talon &= ~top
                time -= 1
            pyramids[depth], talons[depth], worths[depth] = pyramid, talon, worth
            cleared[depth] = 0 if pyramid else (depth and cleared[depth - 1]) or time >> 5

            met = not pyramid and (not talon or goal in ("clear", "spread"))
            if met or worth + BONUS[cleared[depth]] > self.best:
                self.best = 999 if met else worth + BONUS[cleared[depth]]
                self.path = path[:depth]
                self.cleared_in = cleared[depth]
                if met:
                    self.outcome = WINNABLE
                    return

            # The slot fixes the talon's low eight bits, so an entry need not hold them.
            slot = (talon ^ (pyramid + (talon >> 8) * 40503) % 4194301) & last_slot
            entry = (epoch | talon >> 8) << 7
            row, column = self.seen[slot >> 5], slot & 31
            if not row:
                row = self.seen[slot >> 5] = [0] * 64
            if row[column] != pyramid or not entry <= row[column + 32] <= entry | time:
                row[column] = pyramid
                row[column + 32] = entry | time
                last_pass = 0 if goal == "spread" else clear_by if pyramid else PASSES
                found = self._discards(free, talon, time, last_pass, ways)
                while found:
                    steps.append(depth << 19 | found.pop())

            if not steps:
                return
            step = steps.pop()
            while depth > step >> 19:
                depth -= 1
                ways[path[depth] >> 4] = ways_before[depth]
            pyramid, talon, worth = pyramids[depth], talons[depth], worths[depth] + 2
            time = step >> 12 & 127
            first, second = step >> 6 & 63, step & 63
            if first < TALON:
                pyramid ^= 1 << first
            else:
                talon ^= 1 << first - TALON
            if second < TALON:
                pyramid ^= 1 << second
            else:
                talon ^= 1 << second - TALON
            if time >> 5 != self.time >> 5:
                talon &= ~self.buried_kings
            move = path[depth] = discard(cards[first], cards[second])
            before = ways_before[depth] = ways[move >> 4]
            if before > 0:
                ways[move >> 4] = before & with_suits[move & 15]
            depth += 1
