"""What the rules of every game provide."""


class Position:
    """The cards as they lie. A move is an integer from 0 to 255 that the game defines."""

    def __init__(self, deck: bytes) -> None:
        self.deck = deck
        self.discarded: list[int] = []

    def discards(self) -> list[int]:
        """The legal moves that discard."""
        raise NotImplementedError

    def legal_moves(self) -> list[int]:
        """Every legal move, discards first."""
        raise NotImplementedError

    def apply(self, move: int) -> None:
        """Make a move that is known to be legal. Game.play is the checked way in."""
        raise NotImplementedError

    def take_back(self, move: int) -> None:
        """Unmake the move that was last applied, leaving no trace of it."""
        raise NotImplementedError

    def won(self) -> bool:
        raise NotImplementedError

    def stuck(self) -> bool:
        """Whether nothing that the player can still do makes progress."""
        return not self.legal_moves()

    def score(self) -> int | None:
        """The score as it stands, or None in a game that keeps none."""
        return None

    def left(self) -> int:
        return 52 - len(self.discarded)
