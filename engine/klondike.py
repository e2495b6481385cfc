"""Klondike: build the four foundations up by suit, with seven columns built down to help."""

from engine import const
from engine.position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

TURN = const(254)
REDEAL = const(255)
# Below this, a move is card * 4 + 0 for its foundation, or + 1 or 2 for the first or second suit
# of the other colour. From it on, a move is KINGS + a king's suit * 8 + an empty column.
KINGS = const(208)

# The piles. The columns are 0 to 6, and the foundations are in the order of the suits.
FOUNDATIONS = const(7)
STOCK = const(11)
WASTE = const(12)

_FLIPPED = const(16)  # in the trail, beside the pile that a move came from
_OPPOSITES = b"\1\2\0\3\0\3\1\2"  # by suit: the two suits of the other colour
_SHUFFLE = const(15)  # the last place, when moves are put in order of their worth
_ANY_KING = const(3 << 24)


def card_of(move: int) -> int:
    return move >> 2 if move < KINGS else 48 + (move - KINGS >> 3)


def _kind(card: int) -> int:
    """A bit for a card's rank and colour: cards of a kind fit the same places."""
    return 1 << (card >> 2) * 2 + (0 < card & 3 < 3)


def _fits_on(card: int) -> int:
    """The kind that can go on a card."""
    return _kind(card - 4 ^ 1) if card > 3 else 0


class Rules(Position):
    DRAW = 1

    def __init__(self, deck: bytes) -> None:
        super().__init__(deck)
        self.piles: list[list[int]] = [[] for _ in range(13)]  # each with its top card last
        self.hidden = bytearray(range(7))  # how many of each column lie face down
        self.where = bytearray(52)  # each card's pile
        self.trail = bytearray()  # for each move: the cards turned, or the pile that it came from
        dealt = 0
        for row in (1, 2, 3, 4, 5, 6, 0):  # the last is the face-up row
            for column in range(6, row - 1, -1):
                self._put([deck[dealt]], column)
                dealt += 1
        self._put(list(reversed(deck[28:])), STOCK)

    def _put(self, cards: list[int], pile: int) -> None:
        self.piles[pile] += cards
        for card in cards:
            self.where[card] = pile

    def _shift(self, card: int, target: int) -> None:
        """Move a card, with all that lies on it."""
        source = self.piles[self.where[card]]
        at = source.index(card)
        self._put(source[at:], target)
        del source[at:]

    def _turn(self, count: int, source: int, target: int) -> None:
        for _ in range(count):
            card = self.piles[source].pop()
            self.piles[target].append(card)
            self.where[card] = target

    def _can_lift(self, card: int) -> bool:
        pile = self.where[card]
        if pile < FOUNDATIONS:
            return self.piles[pile].index(card) >= self.hidden[pile]
        return pile != STOCK and self.piles[pile][-1] == card

    def _is_next(self, card: int) -> bool:
        return len(self.piles[FOUNDATIONS + (card & 3)]) == card >> 2

    def target(self, move: int) -> int:
        """The pile that a card's move leads to, or -1 if the rules refuse it."""
        card, way = card_of(move), move & 3
        if not (0 <= card < 52 and self._can_lift(card)):
            return -1
        source = self.where[card]
        if move >= KINGS:
            heads_a_column = source < FOUNDATIONS and self.piles[source][0] == card
            return -1 if move & 7 == 7 or self.piles[move & 7] or heads_a_column else move & 7
        if not way:
            on_top = self.piles[source][-1] == card
            return FOUNDATIONS + (card & 3) if on_top and self._is_next(card) else -1
        if way == 3 or card >= 48:
            return -1
        parent = (card & ~3) + 4 + _OPPOSITES[(card & 3) * 2 + way - 1]
        pile = self.where[parent]
        return pile if pile < FOUNDATIONS and self.piles[pile][-1] == parent else -1

    def destination(self, move: int) -> int:
        """As `target`, but quicker, for a move that is known to be legal."""
        if move >= KINGS:
            return move & 7
        card, way = move >> 2, move & 3
        if not way:
            return FOUNDATIONS + (card & 3)
        return self.where[(card & ~3) + 4 + _OPPOSITES[(card & 3) * 2 + way - 1]]

    def allows(self, move: int) -> bool:
        if move < TURN:
            return self.target(move) >= 0 and not self.won()
        return move == self._stock_move()

    def _stock_move(self) -> int:
        return TURN if self.piles[STOCK] else REDEAL if self.piles[WASTE] else -1

    def _homeward(self) -> list[int]:
        moves, piles, where = [], self.piles, self.where
        for suit in range(4):
            card = len(piles[FOUNDATIONS + suit]) * 4 + suit
            if card < 52 and where[card] != STOCK and piles[where[card]][-1] == card:
                moves.append(card * 4)
        return moves

    def _card_moves(self) -> list[int]:
        moves, piles, where, hidden = self._homeward(), self.piles, self.where, self.hidden
        for column in range(7):
            top = piles[column][-1] if piles[column] else -1
            if top < 0:
                for king in range(48, 52):
                    move = KINGS + (king & 3) * 8 + column
                    if where[king] != STOCK and self.target(move) >= 0:
                        moves.append(move)
            elif top > 3:
                for way in range(2):
                    card = (top & ~3) - 4 + _OPPOSITES[(top & 3) * 2 + way]
                    at = where[card]
                    # As _can_lift: fourteen calls would be felt in every undo.
                    if at != STOCK and (
                        piles[at].index(card) >= hidden[at]
                        if at < FOUNDATIONS
                        else piles[at][-1] == card
                    ):
                        moves.append(card * 4 + 1 + (top >> 1 & 1))
        return moves if piles[STOCK] or not self.won() else []

    def _worth(self, move: int) -> int:
        """How likely a move is to help; 0 if it merely shuffles, and so could be reversed."""
        card = card_of(move)
        source, homeward = self.where[card], move < KINGS and not move & 3
        if source >= FOUNDATIONS:
            return 3 if homeward else 2 * (source == WASTE)
        at = self.piles[source].index(card)
        if at and at == self.hidden[source]:
            return 4 + at
        if homeward:
            return 3
        if at:
            return int(self._is_next(self.piles[source][at - 1]))
        for king in range(48, 52):  # an empty column is only of use to a king
            pile = self.where[king]
            if pile >= STOCK or (pile < FOUNDATIONS and self.piles[pile][0] != king):
                return 1
        return 0

    def choices(self) -> tuple[list[int], list[int]]:
        ranked = sorted([(_SHUFFLE - self._worth(move)) << 8 | move for move in self._card_moves()])
        legal = [each & 255 for each in ranked]
        gains = [each & 255 for each in ranked if each >> 8 < _SHUFFLE]
        turn = self._stock_move()
        return legal + [turn] if turn >= 0 else legal, gains

    def gains(self) -> list[int]:
        return self.choices()[1]

    def legal_moves(self) -> list[int]:
        return self.choices()[0]

    def apply(self, move: int) -> None:
        if move >= TURN:
            source, target = (STOCK, WASTE) if move == TURN else (WASTE, STOCK)
            note = min(len(self.piles[source]), self.DRAW if move == TURN else 24)
            self._turn(note, source, target)
        else:
            note = source = self.where[card_of(move)]
            self._shift(card_of(move), self.destination(move))
            if source < FOUNDATIONS and 0 < self.hidden[source] == len(self.piles[source]):
                self.hidden[source] -= 1
                note += _FLIPPED
        self.trail.append(note)

    def take_back(self, move: int) -> None:
        note = self.trail[-1]
        self.trail[-1:] = b""
        if move == TURN:
            self._turn(note, WASTE, STOCK)
        elif move == REDEAL:
            self._turn(note, STOCK, WASTE)
        else:
            self._shift(card_of(move), note % _FLIPPED)
            if note >= _FLIPPED:
                self.hidden[note - _FLIPPED] += 1

    def left(self) -> int:
        return 52 - sum(map(len, self.piles[FOUNDATIONS:STOCK]))

    def won(self) -> bool:
        piles = self.piles
        return not (piles[WASTE] or piles[STOCK] or any(piles[:FOUNDATIONS]))

    def stuck(self) -> bool:
        """Judged hopefully: every place that could ever open is taken as open. So never wrongly."""
        room = 0  # the kinds of card that have a place to go
        for pile in self.piles[:FOUNDATIONS]:
            room |= _fits_on(pile[-1]) if pile else _ANY_KING
        talon = self.piles[WASTE] + list(reversed(self.piles[STOCK]))
        movers = 0  # the kinds whose moving would be progress
        for at in range(len(talon)):
            turned = at + 1 - len(self.piles[WASTE])
            if (
                not (at + 1) % self.DRAW
                or at + 1 == len(talon)
                or turned >= 0
                and not turned % self.DRAW
            ):
                if self._is_next(talon[at]) or _kind(talon[at]) & room:
                    return False
                movers |= _kind(talon[at])
        heads = 0  # the kinds whose moving would empty a column
        for column in range(7):
            pile, hidden = self.piles[column], self.hidden[column]
            for at in range(hidden, len(pile)):
                if not at:
                    heads |= _kind(pile[0])
                elif at == hidden or self._is_next(pile[at - 1]):
                    movers |= _kind(pile[at])
        return not self._homeward() and not movers & self._widened(room, heads)

    def _widened(self, room: int, heads: int) -> int:
        """The room that emptying columns and borrowing from the foundations could make."""
        before = 0
        while room != before:
            before = room
            room |= _ANY_KING if heads & room else 0
            for pile in self.piles[FOUNDATIONS:STOCK]:
                at = len(pile) - 1
                while at >= 0 and _kind(pile[at]) & room:
                    room |= _fits_on(pile[at])
                    at -= 1
        return room

    def forced_finish(self, stock_moves: "Container[int]") -> list[int]:
        """With every card face up, the lowest can always go home, if the stock comes singly."""
        line: list[int] = []
        while not any(self.hidden) and not self.won():
            moves = self._homeward() or [self._stock_move()] * (self.DRAW == 1)
            if not moves:
                break
            line.append(min(moves))
            self.apply(line[-1])
        won = self.won()
        for move in reversed(line):
            self.take_back(move)
        return line if won else []

    def shortened(self, moves: bytes) -> bytes:
        """Without each circuit of the stock that did nothing but turn cards and redeal."""
        kept, trail, start = b"", bytearray(), 0
        while start < len(moves):
            end = moves.find(bytes((REDEAL,)), start) + 1 or len(moves)
            if moves[start:end].lstrip(bytes((TURN,))) != bytes((REDEAL,)):
                kept += moves[start:end]
                trail += self.trail[start:end]
            start = end
        self.trail = trail
        return kept


class ByThrees(Rules):
    DRAW = 3
