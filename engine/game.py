"""One game of any kind: a deck and the moves made. Undo, redo and saving follow from that."""

from engine.cards import shuffled
from engine.position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container


class IllegalMoveError(ValueError):
    """The rules refuse a move or an undo."""


class Game:
    def __init__(
        self, rules: "type[Position]", deal: int | None = None, deck: bytes | None = None
    ) -> None:
        if deck is None:
            deck = shuffled(deal or 0)
        elif sorted(deck) != list(range(52)):
            raise ValueError("a deck holds each of the 52 cards once")
        self.deal = deal
        self.position = rules(deck)
        self.moves = b""
        self.undone = b""  # what Redo would play, next move first
        self.started = False  # from here on, leaving has a cost
        self.aided = False
        self.booked = False
        self.plan = b""  # the line that hints are following, next move first
        self.verdict = ""  # what is proved about that line

    def status(self) -> str:
        if self.position.won():
            return "won"
        return "playing" if self.position.legal_moves() else "over"

    def play(self, move: int) -> None:
        if move not in self.position.legal_moves():
            raise IllegalMoveError(f"move {move} is not legal")
        self.position.apply(move)
        made = bytes((move,))
        self.moves += made
        self.undone = b""
        self.plan = self.plan[1:] if self.plan[:1] == made else b""
        self.started = True

    def can_undo(self) -> bool:
        return bool(self.moves) and not self.position.won()

    def undo(self, count: int = 1) -> None:
        if not self.can_undo() or not 0 < count <= len(self.moves):
            raise IllegalMoveError("nothing to undo")
        kept = len(self.moves) - count
        for index in range(len(self.moves) - 1, kept - 1, -1):
            self.position.take_back(self.moves[index])
        self.undone = self.moves[kept:] + self.undone
        self.moves = self.moves[:kept]
        self.plan = b""
        self.aided = True

    def position_after(self, count: int) -> Position:
        """A new position: this game after its first moves."""
        position = type(self.position)(self.position.deck)
        for move in self.moves[:count]:
            position.apply(move)
        return position

    def forced_finish(self, stock_moves: "Container[int]") -> list[int]:
        """The moves that end the game without the stock, if no decision could better its result."""
        position = self.position_after(len(self.moves))
        line: list[int] = []
        had_choice = False
        while True:
            legal = position.legal_moves()
            if not legal:
                return line if position.won() or not had_choice else []
            if legal[0] in stock_moves or (len(legal) > 1 and not position.discards()):
                return []
            had_choice |= len(legal) > 1
            line.append(legal[0])
            position.apply(legal[0])
