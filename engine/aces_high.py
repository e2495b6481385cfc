"""Aces High: discard every card that a higher one of its suit shows up, until four aces remain."""

from engine import const
from engine.position import Position

# Any other move is source pile * 4 + target pile; a discard has its own pile as the target.
DEAL = const(16)


def beats(card: int, other: int) -> bool:
    """Whether a card is of the other's suit and higher. Aces (0 to 3) are high."""
    return card & 3 == other & 3 and other > 3 and (card > other or card < 4)


class Rules(Position):
    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.piles = [[card] for card in deck[:4]]
        self.hand = 48  # how many cards are still to be dealt
        self.discarded: list[int] = []

    def gains(self) -> list[int]:
        """The discards."""
        moves = []
        tops = [pile[-1] for pile in self.piles if pile]
        for source in range(4):
            pile = self.piles[source]
            if pile:
                for top in tops:
                    if beats(top, pile[-1]):
                        moves.append(source * 4 + source)
                        break
        return moves

    def fills(self) -> list[int]:
        piles = self.piles
        return [
            source * 4 + target
            for target in range(4)
            if not piles[target]
            for source in range(4)
            if len(piles[source]) > 1
        ]

    def legal_moves(self) -> list[int]:
        fills = self.fills()
        return self.gains() + ([DEAL] if self.hand and not fills else fills)

    def apply(self, move: int) -> None:
        if move == DEAL:
            for pile in self.piles:
                pile.append(self.deck[-self.hand])
                self.hand -= 1
        else:
            source, target = move >> 2, move & 3
            onto = self.discarded if source == target else self.piles[target]
            onto.append(self.piles[source].pop())

    def take_back(self, move: int) -> None:
        if move == DEAL:
            for pile in self.piles:
                pile.pop()
            self.hand += 4
        else:
            source, target = move >> 2, move & 3
            onto = self.discarded if source == target else self.piles[target]
            self.piles[source].append(onto.pop())

    def won(self) -> bool:
        return self.left() == 4 and all(self.piles)

    def left(self) -> int:
        return 52 - len(self.discarded)
