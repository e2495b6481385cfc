"""Aces High's solver.

It searches depth first, at first taking every discard and choosing only among fills. But a discard
can be worth holding back until the next deal, so it searches again with one hold allowed, then two,
and so on. The game is lost only when a search ends without wanting another hold.
"""

from engine import const
from engine.aces_high import DEAL, PILES, Rules, move_of
from engine.cards import PACK
from engine.solvers.aces_high_steps import HOLD, LAST_ROUND, Steps
from engine.solvers.replaying import replay
from engine.solvers.search import SLICE, Search
from engine.verdicts import LOST, UNKNOWN, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Move
    from engine.solvers.aces_high_steps import Step

_MOST_HOLDS = const(48)  # every card but the aces

_ROW = const(16)  # slots: a well-used heap has only small pieces free
_HALF = const(10)  # of a pile's bits
_EPOCH_BITS = const(6)


class Seen:
    """The most holds that were to spare in each position met. A new one takes an old one's slot.

    A slot is three small integers, each a pile above _HALF more bits: the two halves of the fourth
    pile, and the round above the `epoch`, which tells one search's entries from the last one's.
    """

    def __init__(self, slots: int) -> None:
        self.rows = [[0] * (3 * _ROW) for _ in range(slots // _ROW)]
        self.holds = bytearray(slots)
        self.epoch = 0

    def is_new(self, steps: Steps, holds: int) -> bool:
        """Note a position, unless this search has met it with as many holds to spare."""
        piles = steps.piles
        first = piles[0] << _HALF | piles[3] % (1 << _HALF)
        second = piles[1] << _HALF | piles[3] >> _HALF
        third = piles[2] << _HALF | steps.round << _EPOCH_BITS | self.epoch
        # Any primes would spread the positions, but the book was made with these.
        slot = (first % 1048573 + second % 999983 * 5 + third % 786433 * 31) % len(self.holds)
        row, at = self.rows[slot // _ROW], slot % _ROW * 3
        met = row[at] == first and row[at + 1] == second and row[at + 2] == third
        if met and self.holds[slot] >= holds:
            return False
        row[at], row[at + 1], row[at + 2] = first, second, third
        self.holds[slot] = holds
        return True


class Solver(Search):
    HINT_LIMIT = 2900
    BOARD_SLOTS = 256
    PC_LIMIT = 100_000

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        yield from self._deepen(limit)
        if self.verdict == WINNABLE:
            position = yield from self.played(b"")
            yield from replay(self, position, self.path, goal)

    def advise(self) -> "Iterator[None]":
        yield from self._deepen(self.limit)
        self.settled = self.verdict != UNKNOWN
        position = yield from self.played(b"")
        yield from replay(self, position, self.path, "win" if self.verdict == WINNABLE else "")

    def _deepen(self, limit: int) -> "Iterator[None]":
        start = self.game.position_after(self.after)
        assert isinstance(start, Rules)
        yield
        steps = Steps(start)
        yield
        seen, opening = Seen(self.slots), steps.saved()
        self.verdict = UNKNOWN
        self.path: list[Move] = []  # the line that ends with the fewest cards so far
        self.fewest = PACK + 1
        for holds in range(_MOST_HOLDS + 1):
            self.wants_holds = False
            seen.epoch += 1
            steps.restore(opening)
            yield from self._explore(steps, seen, limit, holds)
            if self.verdict == WINNABLE or self.nodes >= limit:
                return
            if not self.wants_holds:
                self.verdict = LOST
                return

    def _explore(self, steps: Steps, seen: Seen, limit: int, holds: int) -> "Iterator[None]":
        trail: list[Step] = []  # the steps that lead to the position in hand
        # The steps still to try, each with its depth, the holds left after it, and its position.
        forks: list[tuple[Step, int, int, list[int]]] = []
        while self.nodes < limit:
            self.nodes += 1
            if not self.nodes & SLICE:
                yield
            step, beaten = None, steps.beaten()
            if beaten is not None:
                step = move_of(beaten, beaten)
                if steps.round < LAST_ROUND:
                    if holds:
                        forks.append((HOLD + beaten, len(trail), holds - 1, steps.saved()))
                    else:
                        self.wants_holds = True
            elif seen.is_new(steps, holds):
                if steps.has_gap() and (fills := steps.fills()):
                    step = fills.pop()
                    for fill in fills:
                        forks.append((fill, len(trail), holds, steps.saved()))
                elif steps.round < LAST_ROUND:
                    step = DEAL
                elif steps.left < self.fewest:
                    self.fewest = steps.left
                    self.path = [move for move in trail if move < HOLD]
                    if steps.left == PILES:
                        self.verdict = WINNABLE
                        return
            if step is None:
                if not forks:
                    return
                step, depth, holds, saved = forks.pop()
                steps.restore(saved)
                del trail[depth:]
            trail.append(step)
            steps.apply(step)
