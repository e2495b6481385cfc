"""Golf: clear seven columns onto one pile, each card a rank above or below the last."""

from engine import const
from engine.position import Position

TURN = const(7)  # moves 0 to 6 play the top card of that column


class Rules(Position):
    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.columns = [[deck[row * 7 + column] for row in range(5)] for column in range(7)]
        self.top = deck[35]
        self.stock = list(deck[36:])

    def discards(self) -> list[int]:
        return [
            index
            for index, column in enumerate(self.columns)
            if column and abs((column[-1] >> 2) - (self.top >> 2)) == 1
        ]

    def legal_moves(self) -> list[int]:
        return self.discards() + ([TURN] if self.stock and not self.won() else [])

    def apply(self, move: int) -> None:
        if move == TURN:
            self.top = self.stock.pop(0)
        else:
            self.top = self.columns[move].pop()
            self.discarded.append(self.top)

    def won(self) -> bool:
        return not self.left()

    def left(self) -> int:
        return 35 - len(self.discarded)
