"""Judges a position of Klondike: its likeliest moves, a dead end, and a certain win."""

from engine import const
from engine.cards import KING, NO_CARD, PACK, is_red, rank, suit
from engine.columns import Columns, of_rank
from engine.klondike_moves import COLUMNS, FOUNDATIONS, WASTE, goes_home, moved_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Move

# What a move is worth, for putting the likeliest first. All but a shuffle are gains.
_SHUFFLES = const(0)
_MAKES_WAY = const(1)  # for a card to go home, or for a king
_LEAVES_WASTE = const(2)
_GOES_HOME = const(3)
_TURNS_UP = const(4)  # and one more for each card that is face down in that column

_MOST_TRIES = const(20)  # at bringing cards back from home


class Advised(Columns):
    if TYPE_CHECKING:  # what it asks of the rules
        DRAW: int
        stock: list[Card]
        waste: list[Card]
        hidden: bytearray

        def card_moves(self) -> list[Move]: ...
        def stock_moves(self) -> list[Move]: ...
        def heads_column(self, card: Card) -> bool: ...
        def turns_up(self, card: Card) -> bool: ...

    def choices(self) -> "tuple[list[Move], list[Move]]":
        best_first = sorted([(-self._worth(move), move) for move in self.card_moves()])
        legal = [move for _, move in best_first] + self.stock_moves()
        return legal, [move for worth, move in best_first if worth != _SHUFFLES]

    def _worth(self, move: "Move") -> int:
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

    def is_safe(self, card: "Card") -> bool:
        """What builds on it can come back from home, to take a card of its own colour."""
        if self.DRAW > 1 and self.where[card] == WASTE:  # it would change which others come up
            return False
        for other in of_rank(rank(card) - 3):
            if is_red(other) == is_red(card) and not self.is_home(other):
                return False
        return super().is_safe(card)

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

    # A dead end.

    def stuck(self) -> bool:
        """Whether no card can ever be turned up, played from the talon, or sent home.

        Every place that might open counts as open. So a live game is never called dead, though
        a dead one may be missed.
        """
        reach = self.within_reach(self.talon(), len(self.waste))
        for card in self.next_cards():
            in_a_column = self.where[card] < COLUMNS
            if card in reach or (in_a_column and self.is_top(card)):
                return False
        return not any(card in reach or self._is_in_the_way(card) for card in self._placeable())

    def _is_in_the_way(self, card: "Card") -> bool:
        """Whether it is face up in a column, on a card that is face down or could go home."""
        pile, place = self.where[card], self.place(card)
        if pile >= COLUMNS or not place or place < self.hidden[pile]:
            return False
        return place == self.hidden[pile] or self.is_next(self.card_under(card))

    def _placeable(self) -> "set[Card]":
        """The cards that a column would take, now or after moves that make no progress."""
        cards: set[Card] = set()
        for column in self.columns:
            cards.update(self.builders(column[-1]) if column else of_rank(KING))
        known = 0
        while known < len(cards):  # a new place may open another
            known = len(cards)
            for number, column in enumerate(self.columns):
                if column and column[0] in cards and not self.hidden[number]:
                    cards.update(of_rank(KING))  # the whole column can move, and leave a gap
            for foundation in self.foundations:
                for card in reversed(foundation):
                    if card not in cards:
                        break
                    cards.update(self.builders(card))  # it can come back, and be built on
        return cards

    # A certain win.

    def is_certain(self) -> bool:
        """The talon's cards go home as they come up. Turned singly, each always does."""
        if any(self.hidden):
            return False
        if self.DRAW == 1:
            return True
        talon, turned = self.talon(), len(self.waste)
        heights = self.heights_reached([len(each) for each in self.foundations])
        while sum(heights) < PACK:
            for card in self.within_reach(talon, turned):
                if rank(card) == heights[suit(card)]:
                    break
            else:
                return False
            turned = talon.index(card)
            talon.remove(card)
            heights[suit(card)] += 1
            heights = self.heights_reached(heights)
        return True

    def finishing_moves(self) -> "list[Move]":
        """Redeals cost points, so the stock is turned only if the waste's card finds no place."""
        if not self.stock_moves():
            return [self.to_home(card) for card in self.homeward()[:1]]
        if not self.waste:
            return self.stock_moves()
        card = self.waste[-1]
        return self._by_clearing(card) or self._by_bringing_back(card) or self.stock_moves()

    def _by_clearing(self, card: "Card") -> "list[Move]":
        """Send the columns' cards home, shifting any that are in the way, until it has a place."""
        line: list[Move] = []
        while not (play := self._play(card)):
            moves = [self.to_home(each) for each in self.homeward()]
            moves = moves or [move for move in self.gains() if move not in self.moves_of(card)]
            if not moves:
                break
            line.append(moves[0])
            self.apply(moves[0])
        self.rewind(line)
        return line + play if play else []

    def _by_bringing_back(self, card: "Card") -> "list[Move]":
        """Build a place for it out of the fewest cards from home."""
        lines: list[list[Move]] = [[]]
        for _ in range(_MOST_TRIES):
            line = lines.pop(0)
            for move in line:
                self.apply(move)
            play = self._play(card)
            for foundation in self.foundations:
                if foundation and rank(foundation[-1]) > rank(card):
                    lines += [line + [move] for move in self.moves_of(foundation[-1])[:1]]
            self.rewind(line)
            if play or not lines:
                break
        return line + play if play else []

    def _play(self, card: "Card") -> "list[Move]":
        """A move that keeps the win certain: home if that is safe, else for choice a column."""
        moves = self.moves_of(card)
        if not self.is_safe(card):
            moves.reverse()
        for move in moves:
            self.apply(move)
            is_certain = self.is_certain()
            self.take_back(move)
            if is_certain:
                return [move]
        return []
