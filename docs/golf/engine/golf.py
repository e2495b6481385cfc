"""Golf: clear seven columns onto one pile, each card a rank above or below the last."""

from engine import const
from engine.position import Position

TURN = const(7)  # moves 0 to 6 play the top card of that column


class Rules(Position):
    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.columns = [[deck[row * 7 + column] for row in range(5)] for column in range(7)]
        self.pile = [deck[35]]
        self.stock = list(reversed(deck[36:]))

    def gains(self) -> list[int]:
        return [
            index
            for index, column in enumerate(self.columns)
            if column and abs((column[-1] >> 2) - (self.pile[-1] >> 2)) == 1
        ]

    def legal_moves(self) -> list[int]:
        return self.gains() + ([TURN] if self.stock and not self.won() else [])

    def _source(self, move: int) -> list[int]:
        return self.stock if move == TURN else self.columns[move]

    def apply(self, move: int) -> None:
        self.pile.append(self._source(move).pop())

    def take_back(self, move: int) -> None:
        self._source(move).append(self.pile.pop())

    def won(self) -> bool:
        return not self.left()

    def left(self) -> int:
        return 52 - len(self.pile) - len(self.stock)
