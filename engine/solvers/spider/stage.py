"""Searches one stage of Spider, between two deals, for the cheapest table: best first."""

from array import array

from engine import const
from engine.solvers.search import SLICE
from engine.solvers.spider.tables import FACE_DOWN, FLOOR, Tables, mixed
from engine.spider import move_of, parts_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.position import Move
    from engine.solvers.search import Search
    from engine.solvers.spider.tables import Table

_SLOTS_AN_OFFER = const(8)
_GAP_TO_FILL = const(10)  # what a gap is judged to cost, if a deal is to come


class Stage:
    def __init__(self, tables: Tables, slots: int) -> None:
        self._tables = tables
        self._seen = array("H", bytes(2 * slots))  # by part of a table's key, another part of it
        self._most_offers = slots // _SLOTS_AN_OFFER
        # The moves still to try, dearest first, and what each is expected to lead to.
        self._offers: list[tuple[Table, Move]] = []
        self._costs: list[int] = []
        self.turning: Table | None = None  # the cheapest found in which a card has turned up

    def explore(
        self, search: "Search", table: "Table", patience: int
    ) -> "Generator[None, None, Table]":
        """Until so many tables in a row have been no better, or the search's limit is reached."""
        best, least, idle = table, self._value(table), 0
        hidden = table.hidden
        while True:
            if self._is_new(table.key):
                self._seen[table.key % len(self._seen)] = _mark(table.key)
                search.nodes += 1
                idle += 1
                if self._value(table) < least:
                    best, least, idle = table, self._value(table), 0
                if table.hidden != hidden and (not self.turning or table.cost < self.turning.cost):
                    self.turning = table
                if not any(table.runs):
                    return table
                self._offer_moves(table)
                if not search.nodes & SLICE:
                    yield
            if not self._offers or idle >= patience or search.nodes >= search.limit:
                return best
            self._costs.pop()
            table = self._tables.after(*self._offers.pop())

    def _value(self, table: "Table") -> int:
        return table.cost + (_GAP_TO_FILL * table.columns.count(b"") if self._tables.stock else 0)

    def _is_new(self, key: int) -> bool:
        return self._seen[key % len(self._seen)] != _mark(key)

    def _offer_moves(self, table: "Table") -> None:
        """Whole runs, to only the first gap; and a part of one only to make a longer run."""
        columns, runs, ranks = table.columns, table.runs, self._tables.ranks
        gap = columns.index(b"") if b"" in columns else -1
        moved, _, moved_to = parts_of(table.trail[1]) if table.trail else (0, 0, 0)
        takers: dict[int, list[int]] = {}  # the columns, by the rank that goes on them
        for target, column in enumerate(columns):
            if column:
                takers.setdefault(ranks[column[-1]] - 1, []).append(target)
        for source, column in enumerate(columns):
            run = runs[source]
            for length in range(1, run + 1):
                if length == moved and source == moved_to:  # it could have gone there at once
                    continue
                card = column[-length]
                for target in takers.get(ranks[card], ()):
                    top = columns[target][-1]
                    if length == run or (
                        runs[target] + length > run and not self._tables.link(card, top)
                    ):
                        self._offer(table, length, source, target, top)
                if length == run < len(column) and gap >= 0:
                    self._offer(table, length, source, gap, FLOOR)

    def _offer(self, table: "Table", length: int, source: int, target: int, top: int) -> None:
        column, link, costs = table.columns[source], self._tables.link, self._costs
        card, rest = column[-length], len(column) - length
        under = column[rest - 1] if rest else FLOOR
        cost = table.cost + link(card, top) - link(card, under)
        if rest and rest == table.hidden[source]:
            cost -= FACE_DOWN
        is_full = len(costs) == self._most_offers
        if is_full and cost > costs[0]:
            return
        if not self._is_new(table.key ^ mixed(card, under) ^ mixed(card, top)):
            return
        low, high = 0, len(costs)
        while low < high:
            middle = (low + high) // 2
            if costs[middle] >= cost:
                low = middle + 1
            else:
                high = middle
        costs.insert(low, cost)
        self._offers.insert(low, (table, move_of(length, source, target)))
        if is_full:
            del costs[0], self._offers[0]


def _mark(key: int) -> int:
    return key >> 14 | 1
