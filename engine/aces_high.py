"""Aces High: discard every card that a higher one of its suit shows up, until four aces remain."""

from engine import const
from engine.cards import ACE, PACK, rank, suit
from engine.clearing import Clearing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Move

PILES = const(4)  # one for each ace

# Any other move takes the top card of one pile to another, or to its own, which is to discard it.
DEAL = const(PILES * PILES)


def move_of(source: int, target: int) -> "Move":
    return source * PILES + target


def piles_of(move: "Move") -> tuple[int, int]:
    """A move's source and target."""
    return divmod(move, PILES)


def beats(card: "Card", other: "Card") -> bool:
    """Whether a card is of the other's suit and higher. Aces are high."""
    if suit(card) != suit(other) or rank(other) == ACE:
        return False
    return rank(card) == ACE or rank(card) > rank(other)


class Rules(Clearing):
    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.piles = [[card] for card in deck[:PILES]]
        self.hand = PACK - PILES  # how many cards are still to be dealt
        self.discarded: list[Card] = []

    def gains(self) -> "list[Move]":
        """The discards: each top card that another beats."""
        moves = []
        tops = [pile[-1] for pile in self.piles if pile]
        for source, pile in enumerate(self.piles):
            for top in tops:
                if pile and beats(top, pile[-1]):
                    moves.append(move_of(source, source))
                    break
        return moves

    def fills(self) -> "list[Move]":
        """An empty pile takes any top card that is not alone in its own."""
        return [
            move_of(source, target)
            for target in range(PILES)
            if not self.piles[target]
            for source in range(PILES)
            if len(self.piles[source]) > 1
        ]

    def legal_moves(self) -> "list[Move]":
        """There is no deal while a gap can be filled."""
        fills = self.fills()
        return self.gains() + ([DEAL] if self.hand and not fills else fills)

    def apply(self, move: "Move") -> None:
        if move == DEAL:
            for pile in self.piles:
                pile.append(self.deck[-self.hand])
                self.hand -= 1
        else:
            source, target = piles_of(move)
            onto = self.discarded if source == target else self.piles[target]
            onto.append(self.piles[source].pop())

    def take_back(self, move: "Move") -> None:
        if move == DEAL:
            for pile in self.piles:
                pile.pop()
            self.hand += PILES
        else:
            source, target = piles_of(move)
            onto = self.discarded if source == target else self.piles[target]
            self.piles[source].append(onto.pop())

    def won(self) -> bool:
        """Only the aces are left, one on each pile."""
        return self.left() == PILES and all(self.piles)

    def left(self) -> int:
        return PACK - len(self.discarded)
