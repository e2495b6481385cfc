"""What a FreeCell position costs, which moves are worth trying, and what each should change.

A lower cost is nearer to a win. The weights were fitted on deals beyond the book, for the fewest
positions searched and the shortest lines.
"""

from engine import const
from engine.cards import PACK, rank
from engine.freecell import COLUMNS, FIRST_CELL, HOME, TO_CELL, move_of
from engine.solvers.freecell.cards import AT_HOME, IN_CELL, IN_GAP, THINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Move
    from engine.solvers.freecell.cards import Cards

# A position's cost. A card in a cell also costs its rank.
_LEFT = const(29)  # for each card that is not home
_UNSORTED = const(13)  # for each card beneath the run at the top of its column
_BURYING = const(5)  # for each card above one that a foundation wants next
_COLUMN = const(33)  # for each column in use
_CRAMPED = (116, 54, 11, 3, 0)  # by the number of empty cells

# What an estimate adds to that, in the hope or fear of the moves to follow.
_BURIES = const(11)  # for each card moved onto a next card, and as much saved for moving off one
_TAKES_CELL = const(14)
_BREAKS_RUN = const(58)
_BARES_NEXT = const(-32)  # the card that it uncovers could go home,
_BARES_BUILDER = const(-27)  # or to another column,
_BARES_BASE = const(-9)  # or take a card
_NEARS_GAP = const(-5)  # the rest of its column would fit in the cells


class Moves:
    """A survey of the position in hand, which holds until a card moves."""

    def __init__(self, cards: "Cards", wanted: "list[Card]") -> None:
        position, (one, other) = cards.position, cards.builders
        self.cards = cards
        self.wanted = wanted  # by the foundations
        self.free = position.cells.count([])
        self.run_length = lengths = bytearray(THINGS)  # that each card heads; 0 if it is buried
        self.fits = fits = bytearray(THINGS)  # whether a column would take each card
        self.tops: list[Card] = []  # the deepest card of each run at the top of a column
        self.buried = bytearray(FIRST_CELL + position.CELLS)  # wanted cards, by pile
        cost = _LEFT * position.left() + _CRAMPED[self.free]
        for cell in position.cells:
            if cell:
                lengths[cell[0]] = 1
                cost += rank(cell[0])
        unders = cards.under
        for column in position.columns:
            if column:
                card = column[-1]
                lengths[card] = fits[one[card]] = fits[other[card]] = length = 1
                under = unders[card]
                while one[under] == card or other[under] == card:
                    length += 1
                    lengths[under] = length
                    card, under = under, unders[under]
                self.tops.append(card)
                cost += _COLUMN + _UNSORTED * (len(column) - length)
        for card in wanted:
            if lengths[card] != 1:
                pile = position.where[card]
                self.buried[pile] += 1
                column = position.columns[pile]
                cost += _BURYING * (len(column) - 1 - column.index(card))
        self.cost = cost

    def offers(self) -> "list[Move]":
        """The legal moves, but a gap takes only a whole run, or else the top card of a long one."""
        position, lengths = self.cards.position, self.run_length
        one, other = self.cards.builders
        longest = position.longest_run(False)
        moves = [move_of(card, HOME) for card in self.wanted if lengths[card] == 1]
        for way, column in enumerate(position.columns):
            if column:
                top = column[-1]
                if self.free:
                    moves.append(move_of(top, TO_CELL))
                if 0 < lengths[one[top]] <= longest:
                    moves.append(move_of(one[top], way))
                if 0 < lengths[other[top]] <= longest:
                    moves.append(move_of(other[top], way))
        if len(self.tops) < COLUMNS:
            gap, longest = position.columns.index([]), position.longest_run(True)
            for card in self.tops:
                if lengths[card] > longest:
                    card = position.columns[position.where[card]][-1]
                moves.append(move_of(card, gap))
            for cell in position.cells:
                if cell:
                    moves.append(move_of(cell[0], gap))
        return moves

    def estimate(self, card: "Card", way: int, onto: int) -> int:
        """The cost after a move, without making it."""
        cards, lengths, free = self.cards, self.run_length, self.free
        under, pile = cards.under[card], cards.position.where[card]
        cost = self.cost + _BURIES * lengths[card] * (self.buried[way] - self.buried[pile])
        cost += _CRAMPED[free + (under == IN_CELL) - (onto == IN_CELL)] - _CRAMPED[free]
        if onto == IN_CELL:
            cost += _TAKES_CELL + rank(card)
        elif onto == IN_GAP:
            cost += _COLUMN
        elif onto == AT_HOME:
            cost -= _LEFT
        if under >= PACK:
            return cost - (_COLUMN if under == IN_GAP else rank(card))
        if under in self.wanted:
            cost += _BARES_NEXT
        if len(cards.position.columns[pile]) - lengths[card] <= free:
            cost += _NEARS_GAP
        if lengths[under]:
            return cost + _BREAKS_RUN
        if self.fits[under]:
            cost += _BARES_BUILDER
        one, other = cards.builders
        if lengths[one[under]] or lengths[other[under]]:
            cost += _BARES_BASE
        return cost - _UNSORTED
