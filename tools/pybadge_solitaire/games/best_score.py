"""The highest score that a Pyramid deal allows. It takes a PC's time and table.

It searches the lines that clear the pyramid by the last pass, then by each earlier one. A line
that leaves a remnant of the pyramid may still do better, so it then sets aside each remnant that
could, and tries to clear the rest.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from engine.cards import KING, NO_CARD, rank, suit
from engine.pyramid import PAIR, PASSES, bonus_for, total_13
from engine.solvers.pyramid.pairings import LOW_RANKS, WITH_SUITS, possible_ways
from engine.solvers.pyramid.places import TALON, Node, Places, uncovered
from engine.solvers.pyramid.search import Explorer
from engine.solvers.pyramid.solver import Solver
from engine.solvers.pyramid.steps import Steps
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


class _Scorer(Explorer):
    """An explorer that keeps a record across its searches. No remnant's line earns a bonus."""

    record = -1  # the worth and bonus of the best line
    record_taken = b""
    _enough = 0  # the most that a line can be worth, while a remnant is being tried

    def note(self, worth: int, taken: Iterable[int]) -> None:
        if worth > self.record:
            self.record, self.record_taken = worth, bytes(taken)

    def try_remnants(self, limit: int) -> Iterator[None]:
        """The cheapest first, until none could beat the record."""
        places = self.places
        whole, cards = places.pyramid, places.full_worth()
        shapes = [shape for shape in _remnants() if not shape & ~whole]
        for cost, remnant in sorted((_least_left(shape, places), shape) for shape in shapes):
            if cards - cost <= self.record or self.outcome == UNKNOWN:
                return
            places.pyramid = whole ^ remnant
            yield from self._find_ways(remnant)
            yield from self.explore(limit, "spread", PASSES)
            if self.outcome == WINNABLE:
                self._enough = cards - cost
                yield from self.explore(limit, "win", PASSES)
                self.note(self.node.worth, self.node.taken)  # where a limit stopped it
                self._enough = 0

    def _find_ways(self, remnant: int) -> Iterator[None]:
        """A remnant's cards count as paired with each other, or with cards left in the talon."""
        aside = [self.places.cards[place] for place in range(TALON) if remnant >> place & 1]
        cards = [NO_CARD if card in aside else card for card in self.places.cards]
        self.ways = yield from possible_ways(cards + aside, False)
        for card in aside:
            for other in cards[:TALON]:
                if other != NO_CARD and total_13(card, other):
                    low, high = sorted((card, other))
                    self.ways[rank(low)] &= ~WITH_SUITS[suit(low)][suit(high)]

    def _meets(self, node: Node, goal: str) -> bool:
        if self._enough:
            self.note(node.worth, node.taken)
        return super()._meets(node, goal)

    def _options(self, steps: Steps, goal: str, clear_by: int) -> list[int]:
        return [] if 0 < self._enough <= self.record else super()._options(steps, goal, clear_by)


class BestScore(Solver):
    """The verdict is on a win, or UNKNOWN if the limit came before the score was proved best."""

    def prove(self, limit: int, goal: str = "score") -> Iterator[None]:
        scorer = _Scorer(self, Places(self._start()))
        yield from scorer.prepare(limit)
        won = False
        # The table forgets when the pyramid was cleared, so each pass has a search of its own.
        clear_by = PASSES
        while clear_by and scorer.outcome != UNKNOWN:
            yield from scorer.try_both_orders(limit, "win", clear_by)
            if scorer.outcome == WINNABLE:  # its path replaced any better one, to be found again
                won, clear_by = True, scorer.cleared_in
                scorer.best = scorer.places.full_worth() + bonus_for(clear_by)
            scorer.note(scorer.best, scorer.taken)
            # Moves already made may have cleared it, and then no search can do so sooner.
            clear_by = clear_by - 1 if scorer.places.pyramid else 0
        if scorer.outcome != UNKNOWN:
            yield from scorer.try_remnants(limit)
        self.verdict = UNKNOWN if scorer.outcome == UNKNOWN else WINNABLE if won else LOST
        yield from self._replay(scorer.places.discards(scorer.record_taken))


def _least_left(remnant: int, places: Places) -> int:
    """Its cards, and as many more as make each rank's count equal its partner's."""
    counts = [(remnant & mask).bit_count() for mask in places.by_rank]
    return counts[KING] + 2 * sum(max(counts[low], counts[PAIR - low]) for low in range(LOW_RANKS))
