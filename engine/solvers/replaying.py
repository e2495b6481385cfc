"""Puts a solver's moves through the rules, which alone can make them a line."""

from engine.solvers.search import SLICE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from engine.position import Move, Position
    from engine.solvers.search import Search


def replay(
    search: "Search", position: "Position", moves: "Iterable[Move]", goal: str = ""
) -> "Iterator[None]":
    """Play moves on the search's own position, and set its line and score.

    Given a goal, "win" or "clear", they must reach it, and the line ends there. Each move is made
    before the next is asked for, so a generator of moves may look at the position.
    """
    line: list[Move] = []
    for move in moves:
        if _reached(position, goal):
            break
        if not len(line) & SLICE:
            yield
        if not position.allows(move):
            raise RuntimeError("the rules reject the solver's line")
        position.apply(move)
        line.append(move)
    if goal and not _reached(position, goal):
        raise RuntimeError("the rules reject the solver's line")
    search.line, search.score = position.line(line), position.score()


def _reached(position: "Position", goal: str) -> bool:
    return position.won() or (goal == "clear" and position.cleared())
