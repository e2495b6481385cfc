"""Klondike: bring all 52 cards home to the foundations, with seven columns and a stock to help.

A column's face-up cards are always a run, and any of them can move with all that lies on it. An
empty column, a gap, takes only a king. The stock is turned onto the waste, whose top card can be
played, and is redealt as often as wanted. A foundation's top card can come back to a column.

klondike_moves.py has the moves' numbers and their points. klondike_advice.py judges a position.
"""

from engine.cards import KING, NO_CARD, rank
from engine.columns import of_rank, pop
from engine.klondike_advice import Advised
from engine.klondike_moves import (
    COLUMNS,
    REDEAL,
    STOCK,
    TURN,
    TURNED_UP,
    WASTE,
    goes_home,
    moved_card,
    onto,
    pile_named,
    points_for,
    to_gap,
    to_home,
    without_idle_circuits,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Line, Move


class Rules(Advised):
    DRAW = 1  # how many cards a turn takes from the stock
    FREE_REDEALS = 0
    REDEAL_COST = 100  # in points, after those

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck, COLUMNS, 2)
        self.stock, self.waste = self.piles[STOCK], self.piles[WASTE]
        self.hidden = bytearray(range(COLUMNS))  # how many of each column lie face down
        self.trail = bytearray()  # a note for each move, by which it is taken back
        cards = list(reversed(deck))
        # Each row is dealt from the right. Those face down start a column further in each time;
        # the last is face up, and reaches every column.
        for leftmost in (1, 2, 3, 4, 5, 6, 0):
            for column in reversed(range(leftmost, COLUMNS)):
                self.put([cards.pop()], column)
        self.put(cards, STOCK)

    def destination(self, move: "Move") -> int:
        """The pile that a card's move names, whether or not the rules allow it."""
        return pile_named(move, self.where)

    # What may move, and where.

    def is_free(self, card: "Card") -> bool:
        """Whether it is face up in a column, or on top of the waste or a foundation."""
        pile = self.where[card]
        if pile < COLUMNS:
            return self.place(card) >= self.hidden[pile]
        return pile != STOCK and self.is_top(card)

    def heads_column(self, card: "Card") -> bool:
        return self.where[card] < COLUMNS and not self.place(card)

    def turns_up(self, card: "Card") -> bool:
        """Whether moving it would uncover a face-down card."""
        pile = self.where[card]
        return pile < COLUMNS and 0 < self.hidden[pile] == self.place(card)

    def face_down(self) -> "list[Card]":
        return [
            card for at, column in enumerate(self.columns) for card in column[: self.hidden[at]]
        ]

    def to_home(self, card: "Card") -> "Move":
        return to_home(card)

    def homeward(self) -> "list[Card]":
        return [card for card in super().homeward() if self.where[card] != STOCK]

    def _moves_to(self, column: int) -> "list[Move]":
        moves = []
        if self.columns[column]:
            top = self.columns[column][-1]
            for card in self.builders(top):
                if self.is_free(card):
                    moves.append(onto(card, top))
        elif not self.won():
            for king in of_rank(KING):
                if self.is_free(king) and not self.heads_column(king):
                    moves.append(to_gap(king, column))
        return moves

    def moves_of(self, card: "Card") -> "list[Move]":
        """Those of a free card, home first."""
        moves = [to_home(card)] if self.is_next(card) and self.is_top(card) else []
        for number, column in enumerate(self.columns):
            if column and self.builds_on(card, column[-1]):
                moves.append(onto(card, column[-1]))
            elif not column and rank(card) == KING and not self.heads_column(card):
                moves.append(to_gap(card, number))
        return moves

    def stock_moves(self) -> "list[Move]":
        return [TURN] if self.stock else [REDEAL] if self.waste else []

    def allows(self, move: "Move") -> bool:
        if move >= TURN:
            return move in self.stock_moves()
        if goes_home(move):
            return moved_card(move) in self.homeward()
        column = self.destination(move)
        return column < COLUMNS and move in self._moves_to(column)

    def card_moves(self) -> "list[Move]":
        """Every legal move but the stock's, in no useful order."""
        moves = [to_home(card) for card in self.homeward()]
        for column in range(COLUMNS):
            moves += self._moves_to(column)
        return moves

    # Making moves, and taking them back.

    def apply(self, move: "Move") -> None:
        if move == TURN:
            self.trail.append(self._turn(self.DRAW, STOCK, WASTE))
        elif move == REDEAL:
            self.trail.append(self._turn(len(self.waste), WASTE, STOCK))
        else:
            card = moved_card(move)
            source, turns_up = self.where[card], self.turns_up(card)
            self.move_run(card, self.destination(move))
            if turns_up:
                self.hidden[source] -= 1
            self.trail.append(source + TURNED_UP * turns_up)

    def take_back(self, move: "Move") -> None:
        note = pop(self.trail)
        if move == TURN:
            self._turn(note, WASTE, STOCK)
        elif move == REDEAL:
            self._turn(note, STOCK, WASTE)
        else:
            turned_up, source = divmod(note, TURNED_UP)
            self.move_run(moved_card(move), source)
            if turned_up:
                self.hidden[source] += 1

    def last_moved(self, moves: "Line") -> "Card":
        return moved_card(moves[-1]) if moves and moves[-1] < TURN else NO_CARD

    def goes_back(self, move: "Move") -> bool:
        return self.destination(move) == self.trail[-1]

    def _turn(self, most: int, source: int, target: int) -> int:
        """Turn cards over, one by one, from a pile onto another. Return how many there were."""
        cards = self.piles[source][-most:]
        del self.piles[source][-most:]
        cards.reverse()
        self.put(cards, target)
        return len(cards)

    def points(self, moves: "Line") -> tuple[int, int]:
        return points_for(moves, self.trail, self.FREE_REDEALS, self.REDEAL_COST)

    def shortened(self, moves: "Line") -> "Line":
        kept, self.trail = without_idle_circuits(
            bytes(moves), self.trail, self.FREE_REDEALS, self.REDEAL_COST
        )
        return kept


class ByThrees(Rules):
    DRAW = 3
    FREE_REDEALS = 3
    REDEAL_COST = 20
