"""Pyramid's search: depth first over discards, with the turns between them left implicit.

Its goal is "win", "clear" (the pyramid), "spread" (clear it with the talon face up), or "score",
which is never met. Whatever the goal, it keeps the best line that it passes.
"""

from engine import const
from engine.pyramid import PASSES, bonus_for
from engine.solvers.pyramid.pairings import ANY_WAY, LOW_RANKS, possible_ways
from engine.solvers.pyramid.places import Node
from engine.solvers.pyramid.steps import SPREAD, Steps
from engine.solvers.search import SLICE
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solvers.pyramid.places import Places
    from engine.solvers.pyramid.steps import Step
    from engine.solvers.search import Search

_FIRST_TRY = const(500)  # positions

MOST_PASSES = const(7)  # so that a time fits in _TIME_BITS
_TIME_BITS = const(8)
_SLOT_BITS = const(8)  # a table has at least this many bits in a slot's number
_ROW = const(32)  # slots
_MULTIPLIER = const(40503)
_PRIME = const(4194301)


class Seen:
    """The earliest time at which each set of cards was met. A new set takes an old one's slot.

    A slot is two numbers: the pyramid, and the talon's high bits above the time. The talon's low
    bits need no room, since with the rest they decide which slot it is.
    """

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._rows: dict[int, list[int]] = {}  # a well-used heap has only small pieces free

    def is_new(self, node: Node) -> bool:
        """Note a position, unless it has been met as early."""
        high_bits = node.talon >> _SLOT_BITS
        slot = ((high_bits * _MULTIPLIER + node.pyramid) % _PRIME ^ node.talon) % self._slots
        row, at = self._rows.get(slot // _ROW), slot % _ROW * 2
        if not row:
            row = self._rows[slot // _ROW] = [-1] * (2 * _ROW)
        earliest = high_bits << _TIME_BITS
        if row[at] == node.pyramid and earliest <= row[at + 1] <= earliest + node.time:
            return False
        row[at], row[at + 1] = node.pyramid, earliest + node.time
        return True


class Explorer:
    """Searches one position as often as asked, and counts the positions in `search.nodes`."""

    def __init__(self, search: "Search", places: "Places") -> None:
        self.search = search
        self.places = places
        self._sorts = False  # which of the two orders the steps are tried in
        self.outcome = UNKNOWN  # of the last search

    def prepare(self, limit: int) -> "Iterator[None]":
        """Find the ways to pair off. None is left if even the easier game is lost."""
        self.ways = yield from possible_ways(self.places.cards, self.places.relaxed)
        self.best = -1
        yield from self.explore(limit // 2, "spread", PASSES)
        if self.outcome == LOST:
            self.ways = [0] * LOW_RANKS
        self.taken = b""  # the places of the best line so far
        self.best = -1  # its worth and its bonus
        self.cleared_in = 0  # the pass in which it clears the pyramid, if it does

    def try_both_orders(self, limit: int, goal: str, clear_by: int) -> "Iterator[None]":
        """A deal that is slow in one order is often quick in the other."""
        nodes = self.search.nodes
        self._sorts = True
        yield from self.explore(min(nodes + _FIRST_TRY, (nodes + limit) // 2), goal, clear_by)
        if self.outcome == UNKNOWN:
            self._sorts = False
            yield from self.explore(limit, goal, clear_by)

    def explore(self, limit: int, goal: str, clear_by: int) -> "Iterator[None]":
        """Set the outcome. The pyramid must go by pass `clear_by`; the talon may take longer."""
        self.outcome = LOST
        ways = [ANY_WAY] * LOW_RANKS if goal == "score" else self.ways
        if not all(ways):
            return
        search, seen = self.search, Seen(self.search.slots)
        node = self.node = Node(self.places, ways)
        steps = Steps(node, self._sorts)
        forks: list[list[Step]] = []  # for each pair taken, the others still to try
        while search.nodes < limit:
            search.nodes += 1
            if not search.nodes & SLICE:
                yield
            if self._meets(node, goal):
                self.outcome = WINNABLE
                return
            untried = self._options(steps, goal, clear_by) if seen.is_new(node) else None
            while not untried:
                if not forks:
                    return
                node.take_back()
                untried = forks.pop()
            steps.take(untried.pop(0))
            forks.append(untried)
        self.outcome = UNKNOWN

    def _meets(self, node: Node, goal: str) -> bool:
        """Whether a position meets the goal. Its line is kept if so, or if it is the best yet."""
        met, worth = False, node.worth
        if not node.pyramid:
            won = not node.talon or self.places.relaxed
            met = won if goal == "win" else goal != "score"
            worth += bonus_for(node.cleared_in)
        if met or worth > self.best:
            self.best = max(self.best, worth)
            self.taken, self.cleared_in = bytes(node.taken), node.cleared_in
        return met

    def _options(self, steps: Steps, goal: str, clear_by: int) -> "list[Step]":
        if goal == "spread":
            return steps.worth_trying(SPREAD)
        return steps.worth_trying(clear_by if steps.node.pyramid else PASSES)
