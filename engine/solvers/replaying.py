"""A search for a game that is always short, so that each move of its line can be fully checked."""

from engine.position import Position
from engine.solvers.search import SLICE
from engine.solvers.search import Search as AnySearch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Search(AnySearch):
    def start(self) -> Position:
        return self.game.position_after(self.after)

    def towards(self, position: Position, legal: list[int], wanted: int | None) -> int | None:
        """The move to make on the way to the next wanted one (None after the last), or None."""
        return wanted

    def reached(self, position: Position, goal: str) -> bool:
        return position.won()

    def replay(self, path: list[int], goal: str = "") -> "Iterator[None]":
        """Put a path through the rules to make the line. It must reach the goal, if given one."""
        position = yield from self.played(self.game.moves[:0])
        line: list[int] = []
        done = 0
        while not (goal and self.reached(position, goal)):
            if not len(line) & SLICE:
                yield
            wanted = path[done] if done < len(path) else None
            legal = position.legal_moves()
            move = self.towards(position, legal, wanted)
            if move is None and not goal:
                break
            if move is None or move not in legal:
                raise RuntimeError("the rules reject the solver's line")
            position.apply(move)
            line.append(move)
            done += move == wanted
        self.line, self.score = position.line(line), position.score()
