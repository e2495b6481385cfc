"""Golf and TriPeaks: clear the layout onto one pile, each card a rank above or below the last."""

from engine import const
from engine.cards import NO_CARD
from engine.position import Position

# Any other move is the place of a card in the layout, which is also its place in the deck.
TURN = const(35)


class Rules(Position):
    """Golf: five rows of seven."""

    PLACES = 35
    RING = 14  # the ranks make a ring, and here one that no card has keeps king and ace apart

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.waste = [deck[self.PLACES]]  # the pile
        self.stock = list(reversed(deck[self.PLACES + 1 :]))
        self.beneath = [self.lies_on(place) for place in range(self.PLACES)]
        self.covers = bytearray(self.PLACES)  # how many cards lie on each; NO_CARD once it has gone
        self.partners = [b""] * self.RING  # the places that fit on each rank, last dealt first
        for place in range(self.PLACES):
            for other in self.beneath[place]:
                self.covers[other] += 1
            for step in (-1, 1):
                rank = ((deck[place] >> 2) + step) % self.RING
                self.partners[rank] = bytes((place,)) + self.partners[rank]

    def lies_on(self, place: int) -> bytes:
        """The places that a card covers."""
        return bytes((place - 7,)) if place >= 7 else b""

    def gains(self) -> list[int]:
        moves = []
        covers = self.covers
        for place in self.partners[self.waste[-1] >> 2]:
            if not covers[place]:
                moves.append(place)
        return moves

    def legal_moves(self) -> list[int]:
        return self.gains() + ([TURN] if self.stock and self.left() else [])

    def apply(self, move: int) -> None:
        if move == TURN:
            self.waste.append(self.stock.pop())
        else:
            self.waste.append(self.deck[move])
            self.covers[move] = NO_CARD
            for place in self.beneath[move]:
                self.covers[place] -= 1

    def take_back(self, move: int) -> None:
        card = self.waste.pop()
        if move == TURN:
            self.stock.append(card)
        else:
            self.covers[move] = 0
            for place in self.beneath[move]:
                self.covers[place] += 1

    def won(self) -> bool:
        return not self.left()

    def left(self) -> int:
        return 52 - len(self.waste) - len(self.stock)

    def stuck(self) -> bool:
        """No free card fits the pile's top, or any card that is still to be turned."""
        for card in self.waste[-1:] + self.stock:
            for place in self.partners[card >> 2]:
                if not self.covers[place]:
                    return False
        return True


class TriPeaks(Rules):
    """Rows of 3, 6, 9 and 10, and king and ace meet."""

    PLACES = 28
    RING = 13

    def lies_on(self, place: int) -> bytes:
        if place >= 18:  # on the unbroken row of nine
            return bytes(range(max(9, place - 10), min(18, place - 8)))
        if place >= 9:  # each peak has three of these, on two of the row above
            peak, along = divmod(place - 9, 3)
            first = 3 + 2 * peak
            return bytes(range(first + along // 2, first + 1 + (along + 1) // 2))
        return bytes(((place - 3) // 2,)) if place >= 3 else b""
