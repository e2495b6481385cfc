"""FreeCell: bring all 52 cards home to the foundations, from eight columns, by way of four cells.

Every card is face up. A cell holds any one card, and an empty column, a gap, takes any card. A run
moves as one if it could have moved a card at a time, by way of the empty cells and the gaps.
"""

from engine import const
from engine.cards import NO_CARD, PACK, suit
from engine.columns import Columns, pop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from engine.cards import Card
    from engine.position import Line, Move

# The piles' numbers. The columns come first, from 0.
COLUMNS = const(8)
FOUNDATIONS = const(8)  # the first of four
FIRST_CELL = const(12)

# A move is card * _WAYS + its way, which is a column or one of these.
HOME = const(8)
TO_CELL = const(9)
_WAYS = const(16)

# What a move is worth, for putting the likeliest first. Those above a shuffle are gains.
_SWAPS_GAPS = const(0)  # a whole column goes to an empty one
_TAKES_GAP = const(1)
_TAKES_CELL = const(2)
_SHUFFLES = const(3)  # from one card that it builds on to the other
_BUILDS = const(4)
_GOES_HOME = const(5)


def move_of(card: "Card", way: int) -> "Move":
    return card * _WAYS + way


def moved_card(move: "Move") -> "Card":
    return move // _WAYS


def way_of(move: "Move") -> int:
    return move % _WAYS


class Rules(Columns):
    MOVE_BYTES = 2
    CELLS = 4  # from 0 to 4

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck, COLUMNS, self.CELLS)
        self.cells = self.piles[FIRST_CELL:]
        self.open_piles = self.columns + self.cells
        self.trail = bytearray()  # for taking each move back: the pile that its card left
        for place in range(PACK):
            self.put([deck[place]], place % COLUMNS)

    def to_home(self, card: "Card") -> "Move":
        return move_of(card, HOME)

    def destination(self, move: "Move") -> int:
        """The pile that a legal move goes to. Of the empty cells, it takes the leftmost."""
        way = way_of(move)
        if way == TO_CELL:
            return FIRST_CELL + self.cells.index([])
        return FOUNDATIONS + suit(moved_card(move)) if way == HOME else way

    # What may move, and where.

    def run_on(self, pile: int) -> "list[Card]":
        """The cards at the top of a column or a cell that are in order, the deepest first."""
        cards = self.piles[pile]
        start = len(cards) - 1
        while start > 0 and self.builds_on(cards[start], cards[start - 1]):
            start -= 1
        return cards[start:]

    def longest_run(self, to_gap: bool) -> int:
        """One card and one for each empty cell, doubled for each gap that it does not go to."""
        return (self.cells.count([]) + 1) << (self.columns.count([]) - to_gap)

    def run_length(self, card: "Card") -> int:
        """How many cards would move with this one, itself included; 0 if it is buried or home."""
        pile = self.where[card]
        run = [] if FOUNDATIONS <= pile < FIRST_CELL else self.run_on(pile)
        return len(run) - run.index(card) if card in run else 0

    def allows(self, move: "Move") -> bool:
        card, way = moved_card(move), way_of(move)
        length = self.run_length(card) if 0 <= card < PACK else 0
        if not length or way > TO_CELL:
            return False
        if way == HOME:
            return length == 1 and self.is_next(card)
        if way == TO_CELL:
            return length == 1 and self.where[card] < COLUMNS and [] in self.cells
        column = self.columns[way]
        fits = not column or self.builds_on(card, column[-1])
        return fits and length <= self.longest_run(not column)

    def _moves(self) -> "list[Move]":
        """Those that `allows` would, found more quickly. The first gap stands for them all."""
        moves = [self.to_home(card) for card in self.homeward()]
        if [] in self.cells:
            moves += [move_of(column[-1], TO_CELL) for column in self.columns if column]
        lengths = bytearray(PACK)  # by card: of the run that it would move, or 0
        for cell in filter(None, self.cells):
            lengths[cell[0]] = 1
        for number in range(COLUMNS):
            for length, card in enumerate(reversed(self.run_on(number)), 1):
                lengths[card] = length
        for way, column in enumerate(self.columns):
            if column or way == self.columns.index([]):
                longest = self.longest_run(not column)
                for card in self.builders(column[-1]) if column else range(PACK):
                    if 0 < lengths[card] <= longest:
                        moves.append(move_of(card, way))
        return moves

    def to_every_gap(self, moves: "Iterable[Move]") -> "list[Move]":
        """Those moves, with each that goes to the first gap going to the others too."""
        gaps = [way for way in range(COLUMNS) if not self.columns[way]]
        return [
            move_of(moved_card(move), way)
            for move in moves
            for way in (gaps if way_of(move) in gaps else (way_of(move),))
        ]

    def legal_moves(self) -> "list[Move]":
        moves = self.choices()[0]
        return self.to_every_gap(moves) if self.columns.count([]) > 1 else moves

    def choices(self) -> "tuple[list[Move], list[Move]]":
        """With several gaps, a board has no room for a list of every move."""
        best_first = sorted([(-self.worth(move), move) for move in self._moves()])
        gains = [move for worth, move in best_first if -worth > _SHUFFLES]
        return [move for _, move in best_first], gains

    def worth(self, move: "Move") -> int:
        card, way = moved_card(move), way_of(move)
        if way >= HOME:
            return _GOES_HOME if way == HOME else _TAKES_CELL
        under = self.card_under(card)
        if not self.columns[way]:
            return _SWAPS_GAPS if under == NO_CARD and self.where[card] < COLUMNS else _TAKES_GAP
        return _SHUFFLES if under != NO_CARD and self.builds_on(card, under) else _BUILDS

    def stuck(self) -> bool:
        """Whether there are only shuffles to make, however many are made."""
        if [] in self.cells or [] in self.columns:
            return self.won()
        seen: list[bytes] = []
        lines: list[list[Move]] = [[]]
        while lines:
            line = lines.pop()
            for move in line:
                self.apply(move)
            moves = [] if bytes(self.where) in seen else self._moves()
            seen.append(bytes(self.where))
            others = [move for move in moves if self.worth(move) != _SHUFFLES]
            self.rewind(line)
            if others:
                return False
            lines += [line + [move] for move in moves]
        return True

    # Making moves, and taking them back.

    def apply(self, move: "Move") -> None:
        card = moved_card(move)
        self.trail.append(self.where[card])
        self.move_run(card, self.destination(move))

    def take_back(self, move: "Move") -> None:
        self.move_run(moved_card(move), pop(self.trail))

    def last_moved(self, moves: "Line") -> "Card":
        return moved_card(moves[-1]) if moves else NO_CARD

    def goes_back(self, move: "Move") -> bool:
        """One cell is as good as another, and so is one gap."""
        source, way = self.trail[-1], way_of(move)
        if source >= FIRST_CELL:
            return way == TO_CELL
        return way < COLUMNS and self.columns[way] == self.columns[source]
