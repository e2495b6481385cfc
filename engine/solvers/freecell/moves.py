"""What a FreeCell position costs, which moves are worth trying, and what each should change.

A lower cost is nearer to a win. The weights were fitted on deals beyond the book, for the fewest
positions searched and the shortest lines.
"""

from engine import const
from engine.cards import rank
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


class Survey:
    """Of the position in hand. It holds until a card moves."""

    def __init__(self, cards: "Cards", wanted: "list[Card]") -> None:
        self._cards, self._position = cards, cards.position
        self._wanted = wanted  # by the foundations
        self._empty_cells = cards.position.cells.count([])
        self._run_length = bytearray(THINGS)  # by card: how many would move with it; 0 if buried
        self._has_place = bytearray(THINGS)  # by card: whether it builds on some column's top
        self._heads: list[Card] = []  # the deepest card of the run at the top of each column
        self._buried = bytearray(FIRST_CELL + cards.position.CELLS)  # by pile: the wanted cards
        self.cost = _LEFT * cards.position.left() + _CRAMPED[self._empty_cells]
        self._survey_cells()
        self._survey_columns()
        self._survey_wanted_cards()

    def _survey_cells(self) -> None:
        for cell in self._position.cells:
            if cell:
                self._run_length[cell[0]] = 1
                self.cost += rank(cell[0])

    def _survey_columns(self) -> None:
        builders, under = self._cards.builders, self._cards.under
        for column in self._position.columns:
            if column:
                card = column[-1]
                for builder in builders[card]:
                    self._has_place[builder] = True
                self._run_length[card] = length = 1
                while card in builders[under[card]]:  # down the run, to its head
                    card, length = under[card], length + 1
                    self._run_length[card] = length
                self._heads.append(card)
                self.cost += _COLUMN + _UNSORTED * (len(column) - length)

    def _survey_wanted_cards(self) -> None:
        for card in self._wanted:
            if self._run_length[card] != 1:  # something lies on it
                pile = self._position.where[card]
                column = self._position.columns[pile]
                self._buried[pile] += 1
                self.cost += _BURYING * (len(column) - 1 - column.index(card))

    def offers(self) -> "list[Move]":
        """The legal moves, less most of those to a gap."""
        longest = self._position.longest_run(False)
        moves = [move_of(card, HOME) for card in self._wanted if self._run_length[card] == 1]
        for way, column in enumerate(self._position.columns):
            if column:
                if self._empty_cells:
                    moves.append(move_of(column[-1], TO_CELL))
                for builder in self._cards.builders[column[-1]]:
                    if 0 < self._run_length[builder] <= longest:
                        moves.append(move_of(builder, way))
        return moves + self._moves_to_a_gap() if len(self._heads) < COLUMNS else moves

    def _moves_to_a_gap(self) -> "list[Move]":
        """Each whole run, or the top card of one that is too long; and each cell's card."""
        position, moves = self._position, []
        gap, longest = position.columns.index([]), position.longest_run(True)
        for head in self._heads:
            top = position.columns[position.where[head]][-1]
            moves.append(move_of(head if self._run_length[head] <= longest else top, gap))
        return moves + [move_of(cell[0], gap) for cell in position.cells if cell]

    def estimate(self, card: "Card", way: int, onto: int) -> int:
        """The cost after a move, without making it. `onto` is what the card would lie on."""
        under, pile = self._cards.under[card], self._position.where[card]
        length = self._run_length[card]
        empty_cells = self._empty_cells + (under == IN_CELL) - (onto == IN_CELL)
        cost = self.cost + _CRAMPED[empty_cells] - _CRAMPED[self._empty_cells]
        cost += _BURIES * length * (self._buried[way] - self._buried[pile])
        if onto == IN_CELL:
            cost += _TAKES_CELL + rank(card)
        elif onto == IN_GAP:
            cost += _COLUMN
        elif onto == AT_HOME:
            cost -= _LEFT
        if under == IN_CELL:
            return cost - rank(card)
        if under == IN_GAP:
            return cost - _COLUMN
        if len(self._position.columns[pile]) - length <= self._empty_cells:
            cost += _NEARS_GAP
        return cost + self._for_baring(under)

    def _for_baring(self, card: "Card") -> int:
        """What it adds to an estimate that a move uncovers this card."""
        cost = _BARES_NEXT if card in self._wanted else 0
        if self._run_length[card]:
            return cost + _BREAKS_RUN
        if self._has_place[card]:
            cost += _BARES_BUILDER
        for builder in self._cards.builders[card]:
            if self._run_length[builder]:
                cost += _BARES_BASE
                break
        return cost - _UNSORTED
