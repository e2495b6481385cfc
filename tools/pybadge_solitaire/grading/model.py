"""What every model player shares, and the one for a game that has none of its own."""

from collections.abc import Iterator
from random import Random
from typing import Generic, TypeVar

from engine.game import MOST_MOVES
from engine.position import Position

P = TypeVar("P", bound=Position)


class Model(Generic[P]):
    """Plays one game, without undo, and looks only at cards that are face up."""

    SLIP = 0.03  # how often it overlooks a move

    def __init__(self, position: P, chance: Random) -> None:
        self.position = position
        # The one method that Python promises to keep the same for a seed.
        self.random = chance.random

    def choose(self) -> int | None:
        """A legal move, or None to stop."""
        raise NotImplementedError

    def worth(self, move: int) -> float:
        """How good a move looks. One that is better by 1 or more is always preferred."""
        raise NotImplementedError

    def slips(self) -> bool:
        return self.random() < self.SLIP

    def pick(self, moves: list[int]) -> int:
        """The move that looks best, as judged with some error."""
        chosen, most = moves[0], float("-inf")
        if len(moves) > 1:
            for move in moves:
                worth = self.worth(move) + self.random()
                if worth > most:
                    chosen, most = move, worth
        return chosen

    def play(self) -> Iterator[int]:
        """Each move of the game, just before it is made."""
        for _ in range(MOST_MOVES):  # some games can go round for ever
            move = self.choose()
            if move is None:
                return
            yield move
            self.position.apply(move)


class DefaultPlayer(Model[Position]):
    """Reads no cards: it takes the rules' likeliest gain, or else their last move, the stock's."""

    SLIP = 0.1

    def choose(self) -> int | None:
        legal, gains = self.position.legal_moves(), self.position.gains()
        if not legal:
            return None
        if self.slips():
            return legal[int(self.random() * len(legal))]
        return gains[0] if gains else legal[-1]
