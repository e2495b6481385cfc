"""Finds the shortest way to send any card home in FreeCell, or proves that there is none.

The search is breadth first and tries every legal move, so it settles only a cramped position.
"""

from array import array

from engine import const
from engine.cards import PACK
from engine.freecell import Rules
from engine.solvers.freecell.cards import Cards
from engine.solvers.search import Search
from engine.verdicts import LOST, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_ROWS = const(16)
_END = b"\xff"  # of a key


class _Seen:
    """A position's key is each card that lies elsewhere than at first, and what it lies on."""

    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        self._first = bytes(cards.under)
        self._rows = [_END] * _ROWS  # of keys, end to end: a set would take five times the room

    def add(self) -> bool:
        """Note the position in hand, and say whether it is new."""
        under, row, key = self._cards.under, self._cards.key % _ROWS, b""
        for card in range(PACK):
            if under[card] != self._first[card]:
                key += bytes((card, under[card]))
        if _END + key + _END in self._rows[row]:
            return False
        self._rows[row] += key + _END
        return True


class Solver(Search):
    """Its verdict is about progress, not about a win."""

    HINT_LIMIT = 200

    def advise(self) -> "Iterator[None]":
        position = yield from self.played(())
        assert isinstance(position, Rules)
        cards = Cards(position)
        for card in range(PACK):
            cards.note(card)
        seen = _Seen(cards)
        seen.add()
        parents, moves = array("H", [0]), array("H", [0])  # by position, how it is reached
        while self.nodes < len(moves) <= self.limit:
            line: list[int] = []
            node = self.nodes
            while node:
                line.insert(0, moves[node])
                node = parents[node]
            yield
            for move in line:
                cards.apply(move)
            if homeward := position.homeward():
                self.verdict = WINNABLE
                self.line = position.line(line + [position.to_home(homeward[0])])
                return
            for move in position.legal_moves():
                cards.apply(move)
                if seen.add():
                    parents.append(self.nodes)
                    moves.append(move)
                cards.take_back(move)
            for move in reversed(line):
                cards.take_back(move)
            self.nodes += 1
        if self.nodes == len(moves):
            self.verdict = LOST
