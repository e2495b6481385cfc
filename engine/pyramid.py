"""Pyramid: discard pairs that total 13, and kings alone, in three passes through the stock."""

from engine import const
from engine.cards import KING, NO_CARD, PACK, SUITS, card_of, rank, suit
from engine.clearing import Clearing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.cards import Card
    from engine.position import Move

PASSES = 3
BONUS = (50, 35, 20)  # for clearing the pyramid in pass 1, 2 or 3; any later pass earns none
ROWS = 7  # the table has room for no more

PAIR = const(11)  # what the ranks of a pair add up to, since an ace's is 0

# Any other move is a discard.
TURN = const(254)
REDEAL = const(255)

# The pyramid's places count from the apex, each row from the left, as the cards are dealt.
# For each place: its row, and how far it is from the left edge, in half cards.
ROW = bytes(row for row in range(ROWS) for _ in range(row + 1))
ACROSS = bytes(ROWS - 1 - row + 2 * column for row in range(ROWS) for column in range(row + 1))
PLACES = len(ROW)


def bonus_for(pass_number: int) -> int:
    return BONUS[pass_number - 1] if 1 <= pass_number <= len(BONUS) else 0


def total_13(card: "Card", other: "Card") -> bool:
    return rank(card) + rank(other) == PAIR


def discard(card: "Card", other: "Card") -> "Move":
    """The move for a pair, or for a king given twice: the lower card, and the higher's suit."""
    return card * SUITS + suit(other) if card < other else other * SUITS + suit(card)


def cards_of(move: "Move") -> "tuple[Card, ...]":
    """The one or two cards that a discard takes, lower first."""
    low, high_suit = divmod(move, SUITS)
    if rank(low) == KING:
        return (low,)
    return low, card_of(PAIR - rank(low), high_suit)


class Rules(Clearing):
    RELAXED = False

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.pyramid = bytearray(deck[:PLACES])  # NO_CARD where a card has gone
        self.free = list(range(PLACES - ROWS, PLACES))  # the uncovered places, from left to right
        self.stock = list(reversed(deck[PLACES:]))  # its top, like the waste's, comes last
        self.waste: list[Card] = []
        self.discarded: list[Card] = []
        self.pass_number = 1
        self.cleared_in = 0  # the pass in which the apex went, once it has

    def available(self) -> "list[Card]":
        """The uncovered pyramid cards, then the top of the waste."""
        return [self.pyramid[place] for place in self.free] + self.waste[-1:]

    def uncovers(self, place: int) -> list[int]:
        """The places that only this one covers: those behind it and a neighbour that has gone."""
        behind = []
        for beside in (place - 1, place + 1):
            if beside < PLACES and self.pyramid[beside] == NO_CARD and ROW[beside] == ROW[place]:
                behind.append(min(place, beside) - ROW[place])
        return behind

    def overlaps(self) -> "Iterator[Move]":
        """Relaxed only: the discards of a free card with a card that it alone covers."""
        for place in self.free if self.RELAXED else ():
            for behind in self.uncovers(place):
                if total_13(self.pyramid[place], self.pyramid[behind]):
                    yield discard(self.pyramid[place], self.pyramid[behind])

    def waste_pairs(self) -> bool:
        """Whether the top two cards of the waste can go together."""
        return len(self.waste) > 1 and rank(self.waste[-1]) + rank(self.waste[-2]) == PAIR

    def gains(self) -> "list[Move]":
        """The discards."""
        moves = list(self.overlaps())
        cards = self.available()
        ranks = [rank(card) for card in cards]
        for index in range(len(cards)):
            if ranks[index] == KING:
                moves.append(discard(cards[index], cards[index]))
            for other in range(index):
                if ranks[index] + ranks[other] == PAIR:
                    moves.append(discard(cards[index], cards[other]))
        if self.waste_pairs():
            moves.append(discard(self.waste[-1], self.waste[-2]))
        return moves

    def can_redeal(self) -> bool:
        return not self.stock and bool(self.waste) and self.pass_number < PASSES

    def legal_moves(self) -> "list[Move]":
        if self.won():
            return []
        moves = self.gains()
        if self.stock:
            moves.append(TURN)
        elif self.can_redeal():
            moves.append(REDEAL)
        return moves

    def apply(self, move: "Move") -> None:
        if move == TURN:
            self.waste.append(self.stock.pop())
        elif move == REDEAL:
            self.waste.reverse()
            self.stock, self.waste = self.waste, self.stock
            self.pass_number += 1
        else:
            cards = cards_of(move)
            if self.RELAXED and cards[0] not in self.available():
                cards = cards[1], cards[0]  # the card on top goes first
            for card in cards:
                self.discarded.append(card)
                if card in self.waste:
                    self.waste.remove(card)
                else:
                    self._lift(self.deck.find(bytes((card,))))

    def _lift(self, place: int) -> None:
        """Take a card from the pyramid, and free the cards that only it still covered."""
        self.pyramid[place] = NO_CARD
        index = self.free.index(place)
        self.free[index : index + 1] = self.uncovers(place)
        if not self.free:
            self.cleared_in = self.pass_number

    def take_back(self, move: "Move") -> None:
        if move == TURN:
            self.stock.append(self.waste.pop())
        elif move == REDEAL:
            self.stock.reverse()
            self.stock, self.waste = self.waste, self.stock
            self.pass_number -= 1
        else:
            cards = cards_of(move)
            del self.discarded[-len(cards) :]
            # In dealing order, which is the order that the waste keeps.
            for place in sorted([self.deck.find(bytes((card,))) for card in cards]):
                if place < PLACES:
                    self._put_back(place)
                else:
                    self.waste.append(self.deck[place])

    def _put_back(self, place: int) -> None:
        """Return a card to the pyramid, where it covers the cards behind it again."""
        self.pyramid[place] = self.deck[place]
        self.cleared_in = 0
        to_left = [other for other in self.free if ACROSS[other] < ACROSS[place] - 1]
        to_right = [other for other in self.free if ACROSS[other] > ACROSS[place] + 1]
        self.free = to_left + [place] + to_right

    def won(self) -> bool:
        return not self.left()

    def cleared(self) -> bool:
        return not (self.free or self.RELAXED)

    def stuck(self) -> bool:
        """No discard now, nor after any number of turns and redeals.

        Relaxed, only a pyramid card counts, but discards from the waste may bring up its partner.
        """
        wanted = []  # the ranks that would pair with a free card
        for place in self.free:
            free_rank = rank(self.pyramid[place])
            if free_rank == KING or free_rank in wanted:
                return False
            wanted.append(PAIR - free_rank)
        # Go through the cards by their ranks. One redeal shows all that more of them would.
        waste, stock = list(map(rank, self.waste)), list(map(rank, self.stock))
        redealt = list(reversed(waste)) if self.pass_number < PASSES else []
        while not (waste and waste[-1] in wanted):
            king = waste and waste[-1] == KING
            if king or (len(waste) > 1 and waste[-1] + waste[-2] == PAIR):
                if not self.RELAXED:
                    return False
                del waste[-1 if king else -2 :]
            elif stock:
                waste.append(stock.pop())
            elif redealt:
                waste, stock, redealt = [], redealt, []
            else:
                return not list(self.overlaps())
        return False

    def left(self) -> int:
        spared = len(self.stock) + len(self.waste) if self.RELAXED else 0
        return PACK - len(self.discarded) - spared

    def score(self) -> int | None:
        return None if self.RELAXED else bonus_for(self.cleared_in) - self.left()


class Relaxed(Rules):
    """Only the pyramid must go, a card may pair with the last card on it, and there is no score."""

    RELAXED = True
