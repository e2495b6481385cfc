"""A player of FreeCell."""

from random import Random

from engine.freecell import Rules, moved_card, way_of
from engine.solvers.freecell.cards import Cards
from engine.solvers.freecell.moves import Survey
from pybadge_solitaire.grading.model import Model

_MISJUDGES = 30  # in the solver's costs, where a card home is worth 29


class Player(Model[Rules]):
    """Judges a move as the solver does, but looks no further and cannot take one back.

    It never repeats a position, and gives up when every move would.
    """

    def __init__(self, position: Rules, chance: Random) -> None:
        super().__init__(position, chance)
        self._cards = Cards(position)
        for _ in self._cards.prepare():
            pass
        self._seen: set[bytes] = set()
        self._last: int | None = None

    def choose(self) -> int | None:
        if self._last is not None:
            self._cards.note(moved_card(self._last))
        self._seen.add(bytes(self._cards.under))
        self._last = self._next_move()
        return self._last

    def worth(self, move: int) -> float:
        way = way_of(move)
        cost = self._survey.estimate(moved_card(move), way, self._cards.destination(way))
        return -cost / _MISJUDGES

    def _next_move(self) -> int | None:
        position = self.position
        wanted = position.next_cards()
        for card in wanted:
            if position.is_top(card) and position.is_safe(card):
                return position.to_home(card)
        self._survey = Survey(self._cards, wanted)
        moves = [move for move in self._survey.offers() if self._is_new(move)]
        return self.pick([move for move in moves if not self.slips()] or moves) if moves else None

    def _is_new(self, move: int) -> bool:
        under = bytearray(self._cards.under)
        under[moved_card(move)] = self._cards.destination(way_of(move))
        return bytes(under) not in self._seen
