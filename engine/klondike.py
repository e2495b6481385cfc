"""Klondike: bring all 52 cards home to the foundations, with seven columns and a stock to help.

A column's face-up cards are always a run, and any of them can move with all that lies on it. An
empty column, a gap, takes only a king. The stock is turned onto the waste, whose top card can be
played, and is redealt as often as wanted. A foundation's top card can come back to a column.
"""

from engine import const
from engine.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    KING,
    NO_CARD,
    SPADES,
    card_of,
    is_red,
    rank,
    suit,
)
from engine.columns import Columns, of_rank, pop
from engine.klondike_dead_end import is_dead_end
from engine.klondike_finish import way_to_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Line, Move

# The piles' numbers. The columns come first, from 0.
COLUMNS = const(7)
FOUNDATIONS = const(7)  # the first of four
STOCK = const(11)
WASTE = const(12)
_NO_PILE = const(13)

# The moves' numbers:
#   card * _WAYS + 0                      the card goes home
#   card * _WAYS + 1 or 2                 it goes on a club or diamond, or on a heart or spade
#   _TO_GAPS + suit * _GAPS + column      that suit's king goes to an empty column
_WAYS = const(4)
_HOME = const(0)
_ON_FIRST_SUIT = const(1)
_ON_SECOND_SUIT = const(2)
_TO_GAPS = const(208)
_GAPS = const(8)
TURN = const(254)
REDEAL = const(255)

# What a move is worth, for putting the likeliest first. All but a shuffle are gains.
_SHUFFLES = const(0)
_MAKES_WAY = const(1)  # for a card to go home, or for a king
_LEAVES_WASTE = const(2)
_GOES_HOME = const(3)
_TURNS_UP = const(4)  # and one more for each card that is face down in that column

# Points.
_FOR_HOME = const(10)
_FOR_WASTE_TO_COLUMN = const(5)
_FOR_TURNING_UP = const(5)
_FOR_LEAVING_HOME = const(15)  # lost

_TURNED_UP = const(16)  # in the trail, added to the pile that a card left


def to_home(card: "Card") -> "Move":
    return card * _WAYS + _HOME


def onto(card: "Card", top: "Card") -> "Move":
    return card * _WAYS + (_ON_FIRST_SUIT if suit(top) < HEARTS else _ON_SECOND_SUIT)


def to_gap(king: "Card", column: int) -> "Move":
    return _TO_GAPS + suit(king) * _GAPS + column


def moved_card(move: "Move") -> "Card":
    return move // _WAYS if move < _TO_GAPS else card_of(KING, (move - _TO_GAPS) // _GAPS)


def goes_home(move: "Move") -> bool:
    return move < _TO_GAPS and move % _WAYS == _HOME


class Rules(Columns):
    DRAW = 1  # how many cards a turn takes from the stock
    FREE_REDEALS = 0
    REDEAL_COST = 100  # in points, after those

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck, COLUMNS, 2)
        self.stock, self.waste = self.piles[STOCK], self.piles[WASTE]
        self.hidden = bytearray(range(COLUMNS))  # how many of each column lie face down
        # For taking each move back: how many cards it turned, or else the pile that its card left.
        self.trail = bytearray()
        cards = list(reversed(deck))
        # Each row is dealt from the right. Those face down start a column further in each time;
        # the last is face up, and reaches every column.
        for leftmost in (1, 2, 3, 4, 5, 6, 0):
            for column in reversed(range(leftmost, COLUMNS)):
                self.put([cards.pop()], column)
        self.put(cards, STOCK)

    def destination(self, move: "Move") -> int:
        """The pile that a card's move names, whether or not the rules allow it."""
        if move >= _TO_GAPS:
            return move % _GAPS
        card, way = divmod(move, _WAYS)
        if way == _HOME:
            return FOUNDATIONS + suit(card)
        if way > _ON_SECOND_SUIT or not 0 <= rank(card) < KING:
            return _NO_PILE
        suits = (CLUBS, SPADES) if is_red(card) else (DIAMONDS, HEARTS)
        return self.where[card_of(rank(card) + 1, suits[way - _ON_FIRST_SUIT])]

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

    def is_safe(self, card: "Card") -> bool:
        """What builds on it can come back from home, to take a card of its own colour."""
        if self.DRAW > 1 and self.where[card] == WASTE:  # it would change which others come up
            return False
        for other in of_rank(rank(card) - 3):
            if is_red(other) == is_red(card) and not self.is_home(other):
                return False
        return super().is_safe(card)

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

    def choices(self) -> "tuple[list[Move], list[Move]]":
        moves = [to_home(card) for card in self.homeward()]
        for column in range(COLUMNS):
            moves += self._moves_to(column)
        best_first = sorted([(-self.worth(move), move) for move in moves])
        legal = [move for _, move in best_first] + self.stock_moves()
        return legal, [move for worth, move in best_first if worth != _SHUFFLES]

    def worth(self, move: "Move") -> int:
        card = moved_card(move)
        source = self.where[card]
        if self.turns_up(card):
            return _TURNS_UP + self.hidden[source]
        if goes_home(move):
            return _GOES_HOME
        if source >= FOUNDATIONS:
            return _LEAVES_WASTE if source == WASTE else _SHUFFLES
        under = self.card_under(card)
        if under != NO_CARD:
            return _MAKES_WAY if self.is_next(under) else _SHUFFLES
        for king in of_rank(KING):  # it leaves a gap, which only a king can use
            if not (self.heads_column(king) or king in self.foundations[suit(king)]):
                return _MAKES_WAY
        return _SHUFFLES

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
            self.trail.append(source + _TURNED_UP * turns_up)

    def take_back(self, move: "Move") -> None:
        note = pop(self.trail)
        if move == TURN:
            self._turn(note, WASTE, STOCK)
        elif move == REDEAL:
            self._turn(note, STOCK, WASTE)
        else:
            turned_up, source = divmod(note, _TURNED_UP)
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

    # Looking ahead, and back.

    def talon(self) -> "list[Card]":
        """The waste and the stock as one row, in the order in which a redeal would turn them."""
        return self.waste + list(reversed(self.stock))

    def within_reach(self, talon: "list[Card]", turned: int) -> "list[Card]":
        """A talon's cards that turning can put on top of the waste, soonest first."""
        draw = self.DRAW
        first = (turned or draw) - 1
        if draw == 1:
            return talon[first:] + talon[:first]
        # The rest of this pass, whose last turn may be short; then the next. A card may be in both.
        return talon[first::draw] + talon[-1:] + talon[draw - 1 :: draw]

    def stuck(self) -> bool:
        return is_dead_end(self, self.hidden, self.within_reach(self.talon(), len(self.waste)))

    def wins_from(self, heights: list[int]) -> bool:
        """The talon's cards go home as they come up. Turned singly, each always does."""
        talon, turned = self.talon(), len(self.waste)
        while self.DRAW > 1 and not super().wins_from(heights):
            for card in self.within_reach(talon, turned):
                if rank(card) == heights[suit(card)]:
                    break
            else:
                return False
            heights[suit(card)] += 1
            turned = talon.index(card)
            del talon[turned]
        return True

    def finishing_moves(self) -> "list[Move]":
        if not self.stock_moves():
            return [to_home(card) for card in self.homeward()[:1]]
        return (way_to_play(self, self.waste[-1]) if self.waste else []) or self.stock_moves()

    def points(self, moves: "Line") -> tuple[int, int]:
        """A move never loses more points than there are."""
        earned = lost = redeals = 0
        for move, note in zip(moves, self.trail):  # noqa: B905
            if move == REDEAL:
                redeals += 1
                lost = min(earned, lost + self.REDEAL_COST * (redeals > self.FREE_REDEALS))
            elif move != TURN:
                source = note % _TURNED_UP
                earned += _FOR_TURNING_UP * (note >= _TURNED_UP)
                if goes_home(move):
                    earned += _FOR_HOME
                elif source == WASTE:
                    earned += _FOR_WASTE_TO_COLUMN
                elif source >= FOUNDATIONS:
                    lost = min(earned, lost + _FOR_LEAVING_HOME)
        return earned, lost

    def shortened(self, moves: "Line") -> "Line":
        """Without each circuit of the stock that did nothing but turn cards and redeal."""
        moves, turn, redeal = bytes(moves), bytes((TURN,)), bytes((REDEAL,))
        kept, trail, start = b"", bytearray(), 0
        while start < len(moves):
            end = moves.find(redeal, start) + 1 or len(moves)
            if moves[start:end].lstrip(turn) != redeal:
                kept += moves[start:end]
                trail += self.trail[start:end]
            start = end
        self.trail = trail  # so that it still has one note for each move
        return kept


class ByThrees(Rules):
    DRAW = 3
    FREE_REDEALS = 3
    REDEAL_COST = 20
