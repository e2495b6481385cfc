"""Pyramid's search: depth first over discards, with the turns between them left implicit."""

from engine.pyramid import BONUS, KING, PASSES, Rules, discard
from engine.solvers.pyramid_steps import TALON, Steps, uncovered
from engine.solvers.search import SLICE
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Search(Steps):
    def _prepare(self, limit: int) -> "Iterator[None]":
        start = self.start()
        assert isinstance(start, Rules)
        yield
        yield from self._number_places(start)
        # Rows of 32 entries, two numbers each: a well-used heap has only small pieces free.
        self.seen: list[list[int] | None] = [None] * (self.slots // 32)
        self.epoch = 0  # tells one search's table entries from the last one's
        # By depth: the position, its worth, and the discard and ways that led to it.
        self.pyramids, self.talons, self.worths = [0] * 26, [0] * 26, [0] * 26
        self.cleared, self.taken, self.ways_before = [0] * 26, [0] * 26, [0] * 26
        self.best = 999  # so that the easier game's lines are not kept
        # If the pyramid will not clear even with the talon spread face up, no way is left.
        yield from self._explore(limit // 2, "spread", PASSES)
        if self.outcome == LOST:
            self.ways[0] = 0
        self.path: list[int] = []  # the discards of the best line so far
        self.best = -1  # its bonus, and the cards that it takes besides the talon's kings
        self.cleared_in = 0  # the pass in which that line clears the pyramid, if it does

    def _explore(self, limit: int, goal: str, clear_by: int) -> "Iterator[None]":
        """Search until the goal is met, keeping the best line. The goal "score" is never met."""
        self.outcome = LOST
        ways = self.ways_left = [-1] * 6 if goal == "score" else self.ways[:]
        if not all(ways):
            return
        self.epoch += 1
        time = self._arrive(0, self.pyramid, self.talon, self.time)
        depth = 0
        found = self.found = []
        steps: list[int] = []  # discards to try: depth << 19 | what `_discards` gives
        while self.nodes < limit:
            self.nodes += 1
            if not self.nodes & SLICE:
                yield
            pyramid, talon = self.pyramids[depth], self.talons[depth]
            cleared = 0 if pyramid else (depth and self.cleared[depth - 1]) or time >> 5
            self.cleared[depth] = cleared
            met = not pyramid and goal != "score" and (not talon or goal != "win" or self.relaxed)
            if met or self.worths[depth] + BONUS[cleared] > self.best:
                self.best = max(self.best, self.worths[depth] + BONUS[cleared])
                self.path, self.cleared_in = self.taken[:depth], cleared
                if met:
                    self.outcome = WINNABLE
                    return
            if self._is_new(pyramid, talon, time):
                last_pass = 0 if goal == "spread" else clear_by if pyramid else PASSES
                self._discards(talon, time, last_pass)
                while found:
                    steps.append(depth << 19 | found.pop())
            if not steps:
                return
            step = steps.pop()
            while depth > step >> 19:
                depth -= 1
                ways[self.taken[depth] >> 4] = self.ways_before[depth]
            self._pair_off(depth, self.cards[~step >> 6 & 63], self.cards[~step & 63])
            time = self._take(step)
            depth += 1
            if self.relaxed:  # the talon's cards are worth nothing
                self.worths[depth] -= (~step >> 6 & 63 >= TALON) + (~step & 63 >= TALON)
        self.outcome = UNKNOWN

    def _pair_off(self, depth: int, card: int, other: int) -> None:
        """Note a discard, and keep only the ways that have it."""
        move = self.taken[depth] = discard(card, other)
        before = self.ways_before[depth] = self.ways_left[move >> 4]
        if before > 0:
            self.ways_left[move >> 4] = before & self.with_suits[move & 15]

    def _take(self, step: int) -> int:
        """Take a discard's two cards away, and return the time after it."""
        pyramid, talon = self.pyramids[step >> 19], self.talons[step >> 19]
        place = ~step >> 6 & 63
        if place < TALON:
            pyramid ^= 1 << place
        else:
            talon ^= 1 << place - TALON
        place = ~step & 63
        if place < TALON:
            pyramid ^= 1 << place
        else:
            talon ^= 1 << place - TALON
        if step >> 17 & 3 != self.time >> 5:
            talon &= ~self.buried_kings
        place, step = (step >> 19) + 1, step >> 12 & 127  # reused, to keep the frame small
        return self._arrive(place, pyramid, talon, step)

    def _arrive(self, depth: int, pyramid: int, talon: int, time: int) -> int:
        """Stack a position, less the kings that show, and return its time."""
        self.worths[depth] = depth and self.worths[depth - 1] + 2
        while True:
            self.free = uncovered(pyramid)
            kings = self.free & self.by_rank[KING]
            if not kings:
                break
            pyramid ^= kings & -kings
            self.worths[depth] = self.worths[depth] + 1
        while time & 31:  # back to the top of the waste, past cards gone and kings
            top = 1 << (time & 31) - 1
            if talon & top & ~self.buried_kings:
                break
            talon &= ~top
            time -= 1
        self.pyramids[depth] = self.lying = pyramid
        self.talons[depth] = talon
        return time

    def _is_new(self, pyramid: int, talon: int, time: int) -> bool:
        """Note a position, unless this search has met it as early."""
        # The slot fixes the talon's low eight bits, so an entry need not hold them.
        slot = (((talon >> 8) * 40503 + pyramid) % 4194301 ^ talon) & self.slots - 1
        entry = (self.epoch << 16 | talon >> 8) << 7
        row = self.seen[slot >> 5]
        if not row:
            row = self.seen[slot >> 5] = [0] * 64
        slot &= 31
        if row[slot] == pyramid and entry <= row[slot + 32] <= entry | time:
            return False
        row[slot] = pyramid
        row[slot + 32] = entry | time
        return True
