"""What the rules of every game provide."""

from array import array

from engine.cards import ONE_PACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Iterator
    from typing import Any, ClassVar, Protocol, overload

    Move = int  # each game says how its moves are numbered

    class Line(Protocol):
        """Moves in order: `bytes`, or an array if they are wider. Never changed in place."""

        def __len__(self) -> int: ...
        def __iter__(self) -> Iterator[Move]: ...
        def __add__(self, other: Any, /) -> "Line": ...
        @overload
        def __getitem__(self, index: int, /) -> Move: ...
        @overload
        def __getitem__(self, index: slice, /) -> "Line": ...


class Position:
    """The cards as they lie."""

    MOVE_BYTES: "ClassVar[int]" = 1  # or 2, for moves from 0 to 65,535
    PACK: "ClassVar[bytes]" = ONE_PACK  # the faces that are shuffled, in order
    faces = ONE_PACK  # by card, for up to 120 cards

    def __init__(self, deck: bytes) -> None:
        self.deck = deck

    if TYPE_CHECKING:  # every game defines these, so they take no memory here

        def gains(self) -> "list[Move]":
            """The legal moves that bring the win nearer, likeliest first."""

        def legal_moves(self) -> "list[Move]":
            """Every legal move: gains first, and any move of the stock last."""

        def apply(self, move: "Move") -> None:
            """Make a move that is known to be legal. Game.play is the checked way in."""

        def take_back(self, move: "Move") -> None:
            """Unmake the move that was last applied, leaving no trace of it."""

        def won(self) -> bool: ...

        def left(self) -> int:
            """How many cards are still in play."""

    def line(self, moves: "Iterable[Move]") -> "Line":
        # A long tuple or list needs a larger piece than a board's worn heap may have.
        return bytes(moves) if self.MOVE_BYTES == 1 else array("H", moves)

    def choices(self) -> "tuple[list[Move], list[Move]]":
        """The legal moves and the gains, for a table. It may leave out moves that `spots` adds."""
        return self.legal_moves(), self.gains()

    def allows(self, move: "Move") -> bool:
        """Whether a move is legal. Override it where one move is cheaper to check than all."""
        return move in self.legal_moves()

    def cleared(self) -> bool:
        """Whether a goal short of the win has been reached, in a game that has one."""
        return False

    def stuck(self) -> bool:
        """Whether nothing that the player can still do makes progress."""
        return not self.legal_moves()

    def score(self) -> int | None:
        """The score as it stands, or None in a game that keeps none."""
        return None

    def points(self, moves: "Line") -> "tuple[int, int] | None":
        """Those earned and those lost by the moves that led here, in a game that keeps points."""
        return None

    def forced_finish(self, stock_moves: "Container[Move]") -> "list[Move]":
        """The moves that end the game, or the first of them, once that takes no decision."""
        return []

    def finishing_moves(self) -> "list[Move]":
        """How a forced finish goes on, in a game that gives it a move at a time."""
        return []

    def safe_moves(self) -> "list[Move]":
        """Moves, in order, that no player could regret, in a game that has such chores."""
        return []

    def rewind(self, line: "list[Move]") -> None:
        """Take back the moves that were last applied."""
        for move in reversed(line):
            self.take_back(move)

    def shortened(self, moves: "Line") -> "Line":
        """The moves that led here, less any that changed nothing. They are then its history."""
        return moves
