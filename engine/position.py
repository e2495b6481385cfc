"""What the rules of every game provide."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container


class Position:
    """The cards as they lie. A move is an integer from 0 to 255 that the game defines."""

    def __init__(self, deck: bytes) -> None:
        self.deck = deck

    def gains(self) -> list[int]:
        """The legal moves that bring the win nearer, likeliest first."""
        raise NotImplementedError

    def legal_moves(self) -> list[int]:
        """Every legal move: gains first, and any move of the stock last."""
        raise NotImplementedError

    def choices(self) -> tuple[list[int], list[int]]:
        """The legal moves and the gains, for a game that can find both quicker together."""
        return self.legal_moves(), self.gains()

    def allows(self, move: int) -> bool:
        """Whether a move is legal. Override it where one move is cheaper to check than all."""
        return move in self.legal_moves()

    def apply(self, move: int) -> None:
        """Make a move that is known to be legal. Game.play is the checked way in."""
        raise NotImplementedError

    def take_back(self, move: int) -> None:
        """Unmake the move that was last applied, leaving no trace of it."""
        raise NotImplementedError

    def won(self) -> bool:
        raise NotImplementedError

    def cleared(self) -> bool:
        """Whether a goal short of the win has been reached, in a game that has one."""
        return False

    def left(self) -> int:
        """How many cards are still in play."""
        raise NotImplementedError

    def stuck(self) -> bool:
        """Whether nothing that the player can still do makes progress."""
        return not self.legal_moves()

    def score(self) -> int | None:
        """The score as it stands, or None in a game that keeps none."""
        return None

    def forced_finish(self, stock_moves: "Container[int]") -> list[int]:
        """The moves that end the game without the stock, if no decision could better its result."""
        line: list[int] = []
        had_choice = False
        legal = self.legal_moves()
        while legal and legal[0] not in stock_moves and (len(legal) == 1 or self.gains()):
            had_choice |= len(legal) > 1
            line.append(legal[0])
            self.apply(legal[0])
            legal = self.legal_moves()
        forced = not legal and (self.won() or not had_choice)
        for move in reversed(line):
            self.take_back(move)
        return line if forced else []

    def shortened(self, moves: bytes) -> bytes:
        """The moves that led here, less any that changed nothing. They are then its history."""
        return moves
