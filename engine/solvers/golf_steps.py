"""The moves worth trying in Golf or TriPeaks, from what is counted and remembered on the way."""

from engine.cards import NO_CARD
from engine.golf import TURN, Rules


class Steps:
    def __init__(self, position: Rules, slots: int) -> None:
        self.position = position
        self.key = 0  # which cards have gone since the start, as the sum of their weights
        self.slots = slots - 5  # a prime, for the sizes in use, so that keys spread evenly
        # Rows of 16 entries: a key, then the stock's size * 16 + the rank on the pile.
        self.seen = [[-1] * 32 for _ in range(slots // 16)]
        # By rank: the cards still to be played, and those that could yet take one.
        self.wanted = bytearray(position.RING)
        self.spare = bytearray(position.RING)
        for card in position.stock + position.waste[-1:]:
            self.spare[card >> 2] += 1
        # A bit for each card; where that is too many, a digit in base 6 counts each column's.
        self.weights = [0] * position.PLACES
        for place in range(position.PLACES):
            self.weights[place] = 1 << place if position.PLACES < 30 else 6 ** (place % 7)
            if position.covers[place] != NO_CARD:
                self.wanted[position.deck[place] >> 2] += 1
                self.spare[position.deck[place] >> 2] += 1

    def apply(self, move: int) -> None:
        position = self.position
        self.spare[position.waste[-1] >> 2] -= 1
        position.apply(move)
        if move != TURN:
            self.wanted[position.deck[move] >> 2] -= 1
            self.key += self.weights[move]

    def take_back(self, move: int) -> None:
        position = self.position
        position.take_back(move)
        rank = position.waste[-1] >> 2
        self.spare[rank] += 1
        if move != TURN:
            self.wanted[position.deck[move] >> 2] += 1
            self.key -= self.weights[move]
        else:  # the turn is tried last, so nothing is left to try from here
            slot = self.key % self.slots
            row, slot = self.seen[slot >> 4], (slot & 15) * 2
            row[slot], row[slot + 1] = self.key, len(position.stock) * 16 + rank

    def legal_moves(self) -> list[int]:
        """Less any that were tried from this layout with as many cards in the stock, or more."""
        position = self.position
        slot = self.key % self.slots
        row, slot = self.seen[slot >> 4], (slot & 15) * 2
        if row[slot] == self.key and row[slot + 1] >> 4 >= len(position.stock):
            return [] if row[slot + 1] & 15 == position.waste[-1] >> 2 else position.gains()
        moves = position.gains()
        if position.stock:
            moves.append(TURN)
        return moves

    def lacks(self, first: int) -> bool:
        """Whether every other rank, from the first, has too few neighbours left to be played on.

        A card takes only one, so each rank uses up the rank below and then draws on the one above.
        """
        spare = self.spare
        below = spare[first - 1]
        for rank in range(first, 13, 2):
            short = self.wanted[rank] - below
            below = spare[rank + 1 - len(spare)]  # from the end, so as to go round the ring
            if short > 0:
                below -= short
                if below < 0:
                    return True
        return False
