"""Finds the shortest way to any progress in Spider, or proves that there is none.

Progress is dealing, turning a card up, or a suit leaving. The search is breadth first, and tries
every legal move but those to a second gap, so it settles only a cramped position.
"""

from engine.solvers.search import Search
from engine.spider import DEAL, Rules
from engine.verdicts import LOST, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.position import Move


class Solver(Search):
    """Its verdict is about progress, not about a win."""

    HINT_LIMIT = 60
    PC_LIMIT = 2000

    def advise(self) -> "Iterator[None]":
        position = yield from self.played(())
        assert isinstance(position, Rules)
        first = [bytes(column) for column in position.columns]
        to_go = sum(position.hidden) + position.left()
        # For each position found: its key, and the position and move that led to it.
        seen, parents, moves = [b""], [0], [DEAL]
        while self.nodes < len(seen) <= self.limit:
            line = _line_to(self.nodes, parents, moves)
            yield
            for move in line:
                position.apply(move)
            for move in position.choices()[0]:
                position.apply(move)
                if move == DEAL or sum(position.hidden) + position.left() < to_go:
                    self.verdict, self.line = WINNABLE, position.line(line + [move])
                    return
                key = _key_of(position, first)
                position.take_back(move)
                if key not in seen and len(seen) <= self.limit:
                    seen.append(key)
                    parents.append(self.nodes)
                    moves.append(move)
                yield
            position.rewind(line)
            self.nodes += 1
        if self.nodes == len(seen):
            self.verdict = LOST


def _line_to(node: int, parents: list[int], moves: "list[Move]") -> "list[Move]":
    line: list[Move] = []
    while node:
        line.insert(0, moves[node])
        node = parents[node]
    return line


def _key_of(position: Rules, first: list[bytes]) -> bytes:
    """Each column that differs from the first: its number, its length, and its face-up cards."""
    key = b""
    for number, column in enumerate(position.columns):
        if bytes(column) != first[number]:
            key += bytes([number, len(column)] + column[position.hidden[number] :])
    return key
