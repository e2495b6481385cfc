"""Klondike's search: depth first over the cards' moves, with the turns left implicit."""

from engine import const
from engine.klondike import FOUNDATIONS, KINGS, WASTE
from engine.solvers.klondike_cards import FLIPPED, SOURCE
from engine.solvers.klondike_steps import Steps
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

DEEPEST = const(120)
MOST_WAITING = const(480)  # bytes, two for each move that is yet to be tried
_SLICE = const(3)  # these positions are dearer than other games'


class Search(Steps):
    seen: list[list[int] | None]
    taken: list[int]  # by depth
    steps: bytearray  # the moves yet to be tried, each after its depth
    outcome = UNKNOWN  # of the latest search
    epoch = 0  # counts the searches, and varies their order
    best = 0  # the most progress so far
    goal = 0  # the progress that wins
    path = b""  # the moves that made the most

    def _explore(self, limit: int) -> "Iterator[None]":
        """Set the outcome, LOST if the moves on offer run out, and put the cards back."""
        self.epoch += 1
        self.outcome = UNKNOWN
        self.depth = self.waiting = self.worth = 0
        cost = 3 if self.complete and self.after else 1  # listing all moves is slow in long runs
        while self.nodes < limit and self.best < self.goal:
            self.nodes += cost
            if self.nodes & _SLICE < cost:
                yield
            if self._is_new() and not self._branch():
                break
            if not self.waiting:
                self.outcome = LOST
                break
            self.waiting -= 2
            while self.depth > self.steps[self.waiting]:
                self._retreat()
                if self.depth - self.steps[self.waiting] & 7 == 7:  # a short way needs no pause
                    yield
            step = self.taken[self.depth] = self._take(self.steps[self.waiting + 1])
            self.depth += 1
            self.worth += _progress(step)
            if self.worth > self.best:
                self.best = self.worth
                self.path = bytes([step & 255 for step in self.taken[: self.depth]])
        if self.best == self.goal:
            self.outcome = WINNABLE
        while self.depth and self.outcome != WINNABLE:
            self._retreat()
            if not self.depth & 15:
                yield

    def _retreat(self) -> None:
        self.depth -= 1
        self.take_back(self.taken[self.depth])
        self.worth -= _progress(self.taken[self.depth])

    def _branch(self) -> bool:
        """Stack this position's moves, the likeliest on top. False if there is no room."""
        step = self.taken[self.depth - 1] if self.depth else FLIPPED
        pile = self.piles[step >> SOURCE & 15]
        if not (self.complete or step & FLIPPED or _progress(step)) and pile:
            self.found = [pile[-1] * 4]  # a run was split for this, so it cannot be put back
        else:
            self._find()
        found, at = self.found, self.waiting
        if self.depth == DEEPEST or at + 2 * len(found) > MOST_WAITING:
            return False
        if self.epoch > 1:
            for index in range(len(found)):
                found[index] += ((found[index] & 255) + 9) * (self.epoch % 997) * 73 % 251 // 6 << 8
        found.sort()
        step = -1
        for other in found:
            if other != step:  # threes can show a card in this pass and in the next
                step = other
                self.steps[at], self.steps[at + 1] = self.depth, step & 255
                at += 2
        self.waiting = at
        return True

    def _is_new(self) -> bool:
        """Note a position, unless this search has met it. The whole key is kept, for proofs."""
        key = self.key[:]
        if self.time % self.DRAW and self.time < len(self.talon):  # else a redeal shows no less
            key[0] |= (self.time & 15) << 26
            key[1] |= (self.time >> 4) << 26
        slot = (
            key[0] % 99991 + key[1] % 99989 * 5 + key[2] % 99971 * 31 + key[3] % 99961 * 97
        ) % self.slots
        row, at = self.seen[slot >> 4], (slot & 15) * 4
        if row is None:
            row = self.seen[slot >> 4] = [-1] * 64
        if row[at : at + 4] == key:
            return False
        row[at : at + 4] = key
        return True


def _progress(step: int) -> int:
    """Two for a card turned up or taken from the talon, and one for a card more at home."""
    source = step >> SOURCE & 15
    home = not step & 3 and step & 255 < KINGS
    if step & FLIPPED or source == WASTE:
        return 2 + home
    return home - (source >= FOUNDATIONS)
