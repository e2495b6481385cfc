"""Spider: build eight runs from king to ace, each of one suit, from two packs in ten columns.

A run is face-up cards of one suit, in falling order, on top of a column. Any card of it moves, with
those on it, onto a card one rank higher of any suit, or to an empty column, a gap.

Two cards can have the same face, so here a card is its place in the deck, and `faces` has its face.
"""

from array import array

from engine import const
from engine.cards import ACE, CLUBS, DIAMONDS, HEARTS, RANKS, SPADES, card_of, rank, suit
from engine.position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Line, Move

COLUMNS = const(10)
CARDS = const(104)
STOCK = const(50)  # cards, at the start

# Any other move is of so many cards, from a column to a column: see move_of.
DEAL = const(0)

# What a move is worth, for putting the likeliest first.
_SWAPS_GAPS = const(0)  # a whole column goes to an empty one
_SPLITS_TO_GAP = const(1)
_SPLITS = const(2)
_SPLITS_TO_SUIT = const(3)
_LENGTHENS = const(4)  # part of a run goes on its own suit, and so into a longer run
_TAKES_GAP = const(5)
_BUILDS = const(6)
_JOINS = const(7)  # a whole run goes on its own suit

_FIRST_POINTS = const(500)
_FOR_A_SUIT = const(100)


def two_packs(*suits: int) -> bytes:
    return bytes([card_of(each, suit) for suit in suits for each in range(RANKS)]) * 2


def move_of(length: int, source: int, target: int) -> "Move":
    return (length * COLUMNS + source) * COLUMNS + target


def parts_of(move: "Move") -> tuple[int, int, int]:
    """How many cards, from which column, and to which."""
    return move // (COLUMNS * COLUMNS), move // COLUMNS % COLUMNS, move % COLUMNS


class Rules(Position):
    """In four suits."""

    MOVE_BYTES = 2
    PACK = two_packs(CLUBS, SPADES, HEARTS, DIAMONDS)

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.faces = deck
        self.columns = [list(range(first, 4 * COLUMNS, COLUMNS)) for first in range(COLUMNS)]
        for card, column in enumerate((0, 3, 6, 9), 4 * COLUMNS):
            self.columns[column].append(card)
        self.hidden = bytearray([len(column) for column in self.columns])  # how many are face down
        self.stock = STOCK + COLUMNS  # how many cards are still to be dealt
        self.done: list[Card] = []  # the suits that have left, each from its king
        self.made = 0  # moves
        # What has happened by itself, and after how many moves.
        self._turned_up = array("H", bytes(2 * CARDS))  # by card, or 0
        self._suits_left: list[tuple[int, int]] = []  # each with its column
        self._deal()

    def builds_on(self, card: "Card", top: "Card") -> bool:
        return rank(self.faces[card]) + 1 == rank(self.faces[top])

    def follows(self, card: "Card", under: "Card") -> bool:
        """Whether the two would be in one run."""
        return self.builds_on(card, under) and suit(self.faces[card]) == suit(self.faces[under])

    def run_length(self, column: int) -> int:
        cards = self.columns[column]
        start = len(cards) - 1
        while start > self.hidden[column] and self.follows(cards[start], cards[start - 1]):
            start -= 1
        return len(cards) - max(start, 0)

    def can_deal(self) -> bool:
        """Not while there is a gap, unless there are too few cards on the table to fill them."""
        return bool(self.stock) and (all(self.columns) or self.left() - self.stock < COLUMNS)

    def allows(self, move: "Move") -> bool:
        if move == DEAL:
            return self.can_deal()
        length, source, target = parts_of(move)
        if source == target or not 0 < length <= self.run_length(source):
            return False
        onto = self.columns[target]
        return not onto or self.builds_on(self.columns[source][-length], onto[-1])

    def choices(self) -> "tuple[list[Move], list[Move]]":
        """One gap stands for all: with several, a board has no room for a list of every move."""
        runs = [self.run_length(column) for column in range(COLUMNS)]
        ranks = [rank(self.faces[cards[-1]]) if cards else ACE for cards in self.columns]
        found = []
        for source, run in enumerate(runs):
            for target in range(COLUMNS) if run else ():
                if runs[target]:
                    if 0 < ranks[target] - ranks[source] <= run:
                        found.append(move_of(ranks[target] - ranks[source], source, target))
                elif target == runs.index(0):
                    found += [move_of(length, source, target) for length in range(1, run + 1)]
        best_first = sorted([(-self._worth(move, runs), move) for move in found])
        gains = [move for worth, move in best_first if self._gains(move, -worth)]
        return [move for _, move in best_first] + [DEAL] * self.can_deal(), gains

    def to_other_gaps(self, moves: "list[Move]") -> "list[Move]":
        """Those of the moves that go to a gap, but to each gap after the first."""
        others = [number for number in range(COLUMNS) if not self.columns[number]][1:]
        parts = [parts_of(move) for move in moves if move != DEAL] if others else []
        return [
            move_of(length, source, gap)
            for length, source, target in parts
            if not self.columns[target]
            for gap in others
        ]

    def legal_moves(self) -> "list[Move]":
        moves = self.choices()[0]
        last = len(moves) - self.can_deal()
        return moves[:last] + self.to_other_gaps(moves) + moves[last:]

    def gains(self) -> "list[Move]":
        return self.choices()[1]

    def _worth(self, move: "Move", runs: list[int]) -> int:
        """`runs` has the length of each column's."""
        length, source, target = parts_of(move)
        cards, onto, is_whole = self.columns[source], self.columns[target], length == runs[source]
        if not onto:
            return (
                _SWAPS_GAPS if length == len(cards) else _TAKES_GAP if is_whole else _SPLITS_TO_GAP
            )
        if not self.follows(cards[-length], onto[-1]):
            return _BUILDS if is_whole else _SPLITS
        if is_whole:
            return _JOINS
        return _LENGTHENS if runs[target] + length > runs[source] else _SPLITS_TO_SUIT

    def _gains(self, move: "Move", worth: int) -> bool:
        """A run gains nothing by leaving a card that it builds on, but for its own suit."""
        if worth not in (_TAKES_GAP, _BUILDS):
            return worth >= _LENGTHENS
        length, source, _ = parts_of(move)
        cards = self.columns[source]
        is_on_face = len(cards) - length > self.hidden[source]
        return not (is_on_face and self.builds_on(cards[-length], cards[-length - 1]))

    def apply(self, move: "Move") -> None:
        self.made += 1
        if move == DEAL:
            self._deal()
            return
        length, source, target = parts_of(move)
        _carry(length, self.columns[source], self.columns[target])
        self._settle(source)
        self._settle(target)

    def _deal(self) -> None:
        for column in range(COLUMNS):
            self.columns[column].append(CARDS - self.stock)
            self.stock -= 1
            self._settle(column)

    def _settle(self, column: int) -> None:
        """A run from king to ace leaves, and a face-down card that is uncovered turns up."""
        cards = self.columns[column]
        if len(cards) >= RANKS and self.run_length(column) == RANKS:
            _carry(RANKS, cards, self.done)
            self._suits_left.append((self.made, column))
        if cards and len(cards) == self.hidden[column]:
            self.hidden[column] -= 1
            self._turned_up[cards[-1]] = self.made

    def take_back(self, move: "Move") -> None:
        for column, cards in enumerate(self.columns):
            if cards and self._turned_up[cards[-1]] == self.made:
                self._turned_up[cards[-1]] = 0
                self.hidden[column] += 1
        while self._suits_left and self._suits_left[-1][0] == self.made:
            _, column = self._suits_left.pop()
            _carry(RANKS, self.done, self.columns[column])
        self.made -= 1
        if move == DEAL:
            for cards in self.columns:
                cards.pop()
            self.stock += COLUMNS
        else:
            length, source, target = parts_of(move)
            _carry(length, self.columns[target], self.columns[source])

    def left(self) -> int:
        return CARDS - len(self.done)

    def won(self) -> bool:
        return not self.left()

    def stuck(self) -> bool:
        """While there is a stock, any gap can be filled and another deal made."""
        return not self.stock and not self.choices()[0]

    def points(self, moves: "Line") -> tuple[int, int]:
        """Each move costs a point, while there is one to lose."""
        earned, lost, counted = _FIRST_POINTS, 0, 0
        for made, _ in self._suits_left:
            lost = min(earned, lost + made - counted)
            earned, counted = earned + _FOR_A_SUIT, made
        return earned, min(earned, lost + self.made - counted)


def _carry(count: int, source: "list[Card]", target: "list[Card]") -> None:
    target += source[-count:]
    del source[-count:]


class TwoSuits(Rules):
    PACK = two_packs(SPADES, SPADES, HEARTS, HEARTS)


class OneSuit(Rules):
    PACK = two_packs(SPADES, SPADES, SPADES, SPADES)
