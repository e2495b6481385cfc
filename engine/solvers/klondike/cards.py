"""The cards as Klondike's search holds them: it never turns the stock.

The waste and the stock are one row, the talon, and "turn until this card shows, then play it" is
one move. The rules make the moves, and see the whole talon as their waste.
"""

from engine import const
from engine.cards import NO_CARD, SUITS, rank, suit
from engine.columns import pop
from engine.klondike_moves import COLUMNS, WASTE, goes_home, moved_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.klondike import Rules
    from engine.position import Move

# A position's key is a number for each suit, with two bits for each rank, the ace's lowest. They
# hold the card's mark: 0 until the search moves it, and then one of these.
_AT_HOME = const(1)
_IN_COLUMN = const(2)  # or 3, where the two cards that it could lie on are told apart
_MARKS = const(4)
_MARK_BITS = const(2)
# Above the marks of the first two suits is how many cards are turned, a hexadecimal digit in each.
_TURNED_SHIFT = const(26)


class Cards:
    def __init__(self, position: "Rules") -> None:
        """The position becomes the search's own, and is of no more use to anything else."""
        self.position = position
        self.turned = len(position.waste)  # how many of the talon are really in the waste
        position.put(list(reversed(position.stock)), WASTE)
        position.stock.clear()
        position.trail = bytearray()  # a long game's is worth freeing
        self.talon = position.waste
        self.path = bytearray()  # the moves made
        self.bared = NO_CARD  # the card that the last move split a run to reach
        self._marks = [0] * SUITS
        self._trail = bytearray()  # for each move: `turned` and its card's mark, as they were

    def work_left(self) -> int:
        """One for each card that is not home, and two more if it is face down or in the talon."""
        return self.position.left() + 2 * (sum(self.position.hidden) + len(self.talon))

    def key(self) -> list[int]:
        key = self._marks[:]
        # Otherwise a redeal brings up the same cards, and how many are turned does not matter.
        if self.turned % self.position.DRAW and self.turned < len(self.talon):
            high, low = divmod(self.turned, 16)
            key[0] |= low << _TURNED_SHIFT
            key[1] |= high << _TURNED_SHIFT
        return key

    def apply(self, move: "Move", exact: bool) -> None:
        """Which of two like cards another lies on seldom matters, so only an exact key tells."""
        position, card, home = self.position, moved_card(move), goes_home(move)
        source, place = position.where[card], position.place(card)
        mark = _AT_HOME if home else _IN_COLUMN + (move % 2 if exact else 0)
        self.path.append(move)
        self._trail.append(self.turned)
        self._trail.append(self._swap_mark(card, mark))
        splits = source < COLUMNS and place > position.hidden[source] and not home
        self.bared = position.card_under(card) if splits else NO_CARD
        if source == WASTE:
            self.turned = place
            self.talon.append(self.talon.pop(place))  # to the top, where the rules can take it
        position.apply(move)

    def take_back(self) -> None:
        move = pop(self.path)
        card = moved_card(move)
        self.position.take_back(move)
        if self.position.where[card] == WASTE:
            self.talon.insert(self.turned, self.talon.pop())
        self._swap_mark(card, pop(self._trail))
        self.turned = pop(self._trail)
        self.bared = NO_CARD

    def _swap_mark(self, card: "Card", mark: int) -> int:
        """Give a card a new mark, and return its old one."""
        row, shift = suit(card), rank(card) * _MARK_BITS
        old = (self._marks[row] >> shift) % _MARKS
        self._marks[row] += (mark - old) << shift
        return old
