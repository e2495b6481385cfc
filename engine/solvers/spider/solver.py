"""Spider's solver.

It takes the stages between deals in turn. Each is searched until nothing better has been found for
a while, and the next starts from its best table. If that wins nothing, it all begins again with
more patience. This can only find wins: a loss is proved by progress.py, once the stock is gone.
"""

from array import array

from engine import const
from engine.cards import RANKS
from engine.solvers.search import SLICE, Search
from engine.solvers.spider.stage import Stage
from engine.solvers.spider.tables import Tables
from engine.spider import DEAL, Rules
from engine.verdicts import WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.solvers.spider.tables import Table

_FIRST_PATIENCE = const(45)  # tables
_GROWTH = const(3)


class Solver(Search):
    HINT_LIMIT = 600
    BOARD_SLOTS = 256
    PC_LIMIT = 100_000

    def prove(self, limit: int, goal: str = "win") -> "Iterator[None]":
        self.limit = limit
        tables = yield from self._tables()
        yield from self._search(tables, _FIRST_PATIENCE, False)

    def advise(self) -> "Iterator[None]":
        """In four suits a win is out of reach until the last stage, so all goes into this one."""
        tables = yield from self._tables()
        has_many_suits = len(set(tables.faces)) > 2 * RANKS
        yield from self._search(tables, self.limit if has_many_suits else _FIRST_PATIENCE, True)
        self.settled = True  # a guess soon ends, and another is then made

    def _tables(self) -> "Generator[None, None, Tables]":
        position = yield from self.played(())
        assert isinstance(position, Rules)
        return Tables(position)

    def _search(self, tables: Tables, patience: int, guesses: bool) -> "Iterator[None]":
        guess, turning = tables.first, None
        while self.nodes < self.limit:
            tables.stock, began = tables.first_stock, self.nodes
            stage = Stage(tables, self.slots)
            table = yield from stage.explore(self, tables.first, patience)
            guess = table if table.cost <= guess.cost else guess
            turning = stage.turning or turning
            del stage  # it and the next would not both fit
            while tables.stock and self.nodes < self.limit:
                table = tables.dealt(table)
                table = yield from Stage(tables, self.slots).explore(self, table, patience)
            if not (tables.stock or any(table.runs)):
                yield from self._follow(table, True)
                self.verdict = WINNABLE
                return
            if self.nodes - began < patience:  # every stage ran out of moves
                break
            patience *= _GROWTH
        if guesses:
            tables.stock = tables.first_stock
            if turning and guess.hidden == tables.first.hidden:
                guess = turning
            yield from self._follow(tables.dealt(guess) if tables.stock else guess, False)

    def _follow(self, table: "Table", wins: bool) -> "Iterator[None]":
        """Put a table's trail through the rules. A guess ends with its last progress."""
        backwards, trail = array("H"), table.trail
        while trail:
            trail, move = trail
            backwards.append(move)
        position = yield from self.played(())
        assert isinstance(position, Rules)
        line, kept = array("H", reversed(backwards)), 0
        for made, move in enumerate(line, 1):
            if not made & SLICE:
                yield
            if not position.allows(move):
                raise RuntimeError("the rules reject the solver's line")
            before = sum(position.hidden) + position.left()
            position.apply(move)
            is_progress = (
                not kept if move == DEAL else sum(position.hidden) + position.left() < before
            )
            kept = made if is_progress else kept
        if wins and not position.won():
            raise RuntimeError("the rules reject the solver's line")
        self.line = line if wins else line[:kept]
