"""The highest score that a Pyramid deal allows. It takes a PC's time and table."""

from collections.abc import Iterator
from functools import cache

from engine.cards import NO_CARD
from engine.pyramid import BONUS, KING, PASSES
from engine.solvers.pairings import rule_out
from engine.solvers.pyramid import Solver
from engine.solvers.pyramid_steps import TALON, uncovered
from engine.verdicts import LOST, UNKNOWN, WINNABLE


@cache
def _remnants() -> list[int]:
    """Every set of places that a pyramid can be left with, besides none."""
    found, waiting = set(), {(1 << TALON) - 1}
    while waiting:
        found |= waiting
        waiting = {
            shape ^ 1 << place
            for shape in waiting
            for place in range(TALON)
            if uncovered(shape) >> place & 1
        }
    return sorted(found - {0})


class BestScore(Solver):
    """The verdict is on a win, or UNKNOWN if the limit came before the score was proved best.

    A line's worth is its bonus and the cards that it takes, besides the talon's kings.
    """

    _enough = 0  # the most that a line can be worth, while a remnant is being tried

    def prove(self, limit: int, goal: str = "score") -> Iterator[None]:
        yield from self._prepare(limit)
        self._worth, self._discarded = -1, b""
        cards = self.pyramid.bit_count() + (self.talon & ~self.buried_kings).bit_count()
        won = False
        # The table forgets when the pyramid was cleared, so each pass has a search of its own.
        clear_by = PASSES
        while clear_by and self.outcome != UNKNOWN:
            yield from self._try(limit, "win", clear_by)
            if self.outcome == WINNABLE:  # its path replaced any better one, which is found again
                won, clear_by = True, self.cleared_in
                self.best = cards + BONUS[clear_by]
            if self.best > self._worth:
                self._worth, self._discarded = self.best, bytes(self.path)
            clear_by -= 1
        if self.outcome != UNKNOWN:
            yield from self._try_remnants(limit, cards)
        self.verdict = UNKNOWN if self.outcome == UNKNOWN else WINNABLE if won else LOST
        yield from self.replay(list(self._discarded))

    def _try_remnants(self, limit: int, cards: int) -> Iterator[None]:
        """Set aside each remnant that could do better, the cheapest first, and clear the rest."""
        whole, by_rank = self.pyramid, self.by_rank
        costs = [
            (_least_left(shape, by_rank), shape) for shape in _remnants() if not shape & ~whole
        ]
        for cost, remnant in sorted(costs):
            if cards - cost <= self._worth or self.outcome == UNKNOWN:
                return
            self.pyramid = whole ^ remnant
            self.by_rank = [places & ~remnant for places in by_rank]
            yield from self._find_ways(remnant)
            yield from self._explore(limit, "spread", PASSES)
            if self.outcome == WINNABLE:
                self._enough = cards - cost
                yield from self._explore(limit, "win", PASSES)
                self._enough = 0

    def _find_ways(self, remnant: int) -> Iterator[None]:
        """A remnant's cards count as paired with each other, or with cards left in the talon."""
        aside = [self.cards[place] for place in range(TALON) if remnant >> place & 1]
        cards = [NO_CARD if card in aside else card for card in self.cards]
        yield from rule_out(self.ways, self.with_suits, cards + aside, False)
        for card in aside:
            for other in cards[:TALON]:
                low, high = sorted((card, other))
                if high >> 2 < KING and (low >> 2) + (high >> 2) == 11:
                    self.ways[low >> 2] &= ~self.with_suits[(low & 3) * 4 + (high & 3)]

    def _arrive(self, depth: int, pyramid: int, talon: int, time: int) -> int:
        time = super()._arrive(depth, pyramid, talon, time)
        if self._enough and self.worths[depth] > self._worth:
            self._worth, self._discarded = self.worths[depth], bytes(self.taken[:depth])
        return time

    def _is_new(self, pyramid: int, talon: int, time: int) -> bool:
        return not 0 < self._enough <= self._worth and super()._is_new(pyramid, talon, time)


def _least_left(remnant: int, by_rank: list[int]) -> int:
    """Its cards, and as many more as make each rank's count equal its partner's."""
    counts = [(remnant & places).bit_count() for places in by_rank]
    return counts[KING] + 2 * sum(max(counts[rank], counts[11 - rank]) for rank in range(6))
