"""What the games that only clear cards away share: an end with nothing to decide."""

from engine.position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from engine.position import Move


class Clearing(Position):
    def forced_finish(self, stock_moves: "Container[Move]") -> "list[Move]":
        """The moves that end the game without the stock, if no decision could better its result."""
        line: list[Move] = []
        had_choice = False
        legal = self.legal_moves()
        while legal and legal[0] not in stock_moves and (len(legal) == 1 or self.gains()):
            had_choice |= len(legal) > 1
            line.append(legal[0])
            self.apply(legal[0])
            legal = self.legal_moves()
        forced = not legal and (self.won() or not had_choice)
        self.rewind(line)
        return line if forced and len(line) > 1 else []
