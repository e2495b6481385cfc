"""Pyramid: discard pairs that total 13, and kings alone, in three passes through the stock."""

from engine import const
from engine.cards import NO_CARD
from engine.position import Position

TURN = const(254)
REDEAL = const(255)
KING = const(12)
PASSES = const(3)
BONUS = (0, 50, 35, 20)  # by the pass in which the last pyramid card goes

# The row of each place. Places count from the apex, each row from the left,
# so the two cards that cover a place are at place + row + 1 and place + row + 2.
ROW = bytes(row for row in range(7) for _ in range(row + 1))
# How far each place is from the left edge, in half cards.
ACROSS = bytes(6 - row + 2 * column for row in range(7) for column in range(row + 1))


def total_13(card: int, other: int) -> bool:
    return (card >> 2) + (other >> 2) == 11  # ranks count from 0


def discard(card: int, other: int) -> int:
    """The move that discards a pair, or a king given twice: lower card * 4 + the other's suit."""
    return card << 2 | other & 3 if card < other else other << 2 | card & 3


def cards_of(move: int) -> tuple[int, ...]:
    """The one or two cards that a discard takes, lower first."""
    low = move >> 2
    if low >> 2 == KING:
        return (low,)
    return low, (11 - (low >> 2)) << 2 | move & 3


class Rules(Position):
    RELAXED = False

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.pyramid = bytearray(deck[:28])  # NO_CARD where a card has gone
        self.free = list(range(21, 28))  # the uncovered places, from left to right
        self.stock = list(deck[28:])
        self.stock.reverse()  # the top of the stock, like the top of the waste, comes last
        self.waste: list[int] = []
        self.discarded: list[int] = []
        self.pass_number = 1
        self.bonus = 0

    def available(self) -> list[int]:
        """The uncovered pyramid cards, then the top of the waste."""
        pyramid = self.pyramid
        return [pyramid[place] for place in self.free] + self.waste[-1:]

    def overlaps(self) -> list[int]:
        """Relaxed only: the discards of a free card with a card that it alone covers."""
        moves, pyramid = [], self.pyramid
        for place in self.free:
            for beside in (place - 1, place + 1):
                if beside < 28 and pyramid[beside] == NO_CARD and ROW[beside] == ROW[place]:
                    behind = pyramid[min(place, beside) - ROW[place]]
                    # No helper is called, as this is the deepest point of the board's stack.
                    if (pyramid[place] >> 2) + (behind >> 2) == 11:
                        low, high = sorted((pyramid[place], behind))
                        moves.append(low << 2 | high & 3)
        return moves

    def gains(self) -> list[int]:
        """The discards."""
        moves = self.overlaps() if self.RELAXED else []
        cards = self.available()
        for index in range(len(cards)):
            card = cards[index]
            if card >> 2 == KING:
                moves.append(discard(card, card))
            wanted = 11 - (card >> 2)
            for other in range(index):
                if cards[other] >> 2 == wanted:
                    moves.append(discard(card, cards[other]))
        waste = self.waste
        if len(waste) > 1 and total_13(waste[-1], waste[-2]):
            moves.append(discard(waste[-1], waste[-2]))
        return moves

    def can_redeal(self) -> bool:
        return not self.stock and bool(self.waste) and self.pass_number < PASSES

    def legal_moves(self) -> list[int]:
        if self.RELAXED and not self.free:
            return []
        moves = self.gains()
        if self.stock:
            moves.append(TURN)
        elif self.can_redeal():
            moves.append(REDEAL)
        return moves

    def apply(self, move: int) -> None:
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
                    self._lift(card)

    def _lift(self, card: int) -> None:
        """Take a card from the pyramid, and free the cards that only it still covered."""
        pyramid, free = self.pyramid, self.free
        index = 0
        while pyramid[free[index]] != card:
            index += 1
        place = free.pop(index)
        pyramid[place] = NO_CARD
        row = ROW[place]
        if place == 0:
            self.bonus = BONUS[self.pass_number]
            return
        if place < 27 and ROW[place + 1] == row and pyramid[place + 1] == NO_CARD:
            free.insert(index, place - row)
        if ROW[place - 1] == row and pyramid[place - 1] == NO_CARD:
            free.insert(index, place - row - 1)

    def take_back(self, move: int) -> None:
        if move == TURN:
            self.stock.append(self.waste.pop())
        elif move == REDEAL:
            self.stock.reverse()
            self.stock, self.waste = self.waste, self.stock
            self.pass_number -= 1
        else:
            del self.discarded[-len(cards_of(move)) :]
            # In dealing order, which is the order that the waste keeps.
            for place in sorted([self.deck.find(bytes((card,))) for card in cards_of(move)]):
                if place < 28:
                    self._put_back(place)
                else:
                    self.waste.append(self.deck[place])

    def _put_back(self, place: int) -> None:
        """Return a card to the pyramid, where it covers the cards behind it again."""
        self.pyramid[place] = self.deck[place]
        self.bonus = 0
        across = ACROSS[place]
        self.free = [other for other in self.free if abs(ACROSS[other] - across) > 1]
        self.free.insert(sum([ACROSS[other] < across for other in self.free]), place)

    def won(self) -> bool:
        return not self.left()

    def cleared(self) -> bool:
        return not (self.free or self.RELAXED)

    def stuck(self) -> bool:
        """No discard now, nor after any number of turns and redeals.

        Relaxed, only a pyramid card counts, but discards from the waste may bring up its partner.
        """
        wanted = 0  # one bit for each rank that would pair with a free card
        for place in self.free:
            rank = self.pyramid[place] >> 2
            if rank == KING or wanted >> rank & 1:
                return False
            wanted |= 1 << 11 - rank
        waste, stock, again = self.waste[:], self.stock[:], self.pass_number < PASSES
        while not (waste and wanted >> (waste[-1] >> 2) & 1):
            king = waste and waste[-1] >> 2 == KING
            if king or (len(waste) > 1 and total_13(waste[-1], waste[-2])):
                if not self.RELAXED:
                    break
                del waste[-1 if king else -2 :]
            elif stock:
                waste.append(stock.pop())
            elif again:
                waste, stock, again = [], list(reversed(self.waste)), False
            else:
                return not (self.RELAXED and self.overlaps())
        return False

    def left(self) -> int:
        spared = len(self.stock) + len(self.waste) if self.RELAXED else 0
        return 52 - len(self.discarded) - spared

    def score(self) -> int | None:
        return None if self.RELAXED else self.bonus - self.left()


class Relaxed(Rules):
    """Only the 28 must go, a card may pair with the last card on it, and there is no score."""

    RELAXED = True
