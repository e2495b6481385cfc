"""One game of any kind: a deck and the moves made. Undo, redo and saving follow from that."""

from engine import const
from engine.cards import shuffled
from engine.position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Move

MOST_MOVES = const(1200)  # made and undone together, that a game on a board holds
_MOST_COUNTED = const(0xFFFF)


class IllegalMoveError(ValueError):
    """The rules refuse a move or an undo."""


class Game:
    def __init__(
        self, rules: "type[Position]", deal: int | None = None, deck: bytes | None = None
    ) -> None:
        if deck is None:
            deck = shuffled(deal or 0, rules.PACK)
        elif sorted(deck) != sorted(rules.PACK):
            raise ValueError(f"a deck holds just the game's {len(rules.PACK)} cards, in any order")
        self.deal = deal
        self.position = rules(deck)
        self.moves = self.position.line(())
        self.undone = self.position.line(())  # what Redo would play, next move first
        self.started = False  # from here on, leaving has a cost
        self.aided = False
        self.booked = False
        # Two ends that the rules do not see. An undo takes either back.
        self.given_up = False
        self.proved_dead = False
        self.forgotten = 0  # moves that changed nothing, and were dropped to make room
        self.clock = 1  # milliseconds of play; it stays at 0 if they are not known

    def status(self) -> str:
        if self.position.won():
            return "won"
        return "playing" if self.position.legal_moves() else "over"

    def points(self) -> int | None:
        points = self.position.points(self.moves)
        return points[0] - points[1] if points else None

    def play(self, move: "Move") -> None:
        if not self.position.allows(move):
            raise IllegalMoveError(f"move {move} is not legal")
        self.position.apply(move)
        self.moves = self.moves + self.position.line((move,))  # += would change an array
        self.undone = self.position.line(())
        self.started, self.given_up = True, False

    def redo(self) -> None:
        undone = self.undone
        self.play(undone[0])
        self.undone = undone[1:]

    def move_count(self) -> int:
        return min(len(self.moves) + self.forgotten, _MOST_COUNTED)

    def seconds(self) -> int:
        """Rounded up, so that 0 means only that the time is not known."""
        return (self.clock + 999) // 1000

    def has_ended(self) -> bool:
        return self.given_up or self.proved_dead or self.position.stuck()

    def make_room(self, count: int, most: int = MOST_MOVES) -> bool:
        """Whether so many more moves would be within the most, if need be by forgetting some."""
        if len(self.moves) + count > most:
            kept = self.position.shortened(self.moves)
            self.forgotten += len(self.moves) - len(kept)
            self.moves = kept
        return len(self.moves) + count <= most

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
        self.aided, self.given_up, self.proved_dead = True, False, False

    def position_after(self, count: int) -> Position:
        """A new position: this game after its first moves."""
        position = type(self.position)(self.position.deck)
        for move in self.moves[:count]:
            position.apply(move)
        return position
