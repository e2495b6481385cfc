"""What Klondike and its family share: columns built down, and foundations built up by suit."""

from engine.cards import ACE, NO_CARD, PACK, RANKS, SUITS, card_of, is_red, rank, suit
from engine.position import Position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from engine.cards import Card
    from engine.position import Line, Move


def of_rank(rank: int) -> range:
    """The four cards of a rank; none below the ace or above the king."""
    return range(card_of(rank, 0), card_of(rank + 1, 0)) if ACE <= rank < RANKS else range(0)


def pop(stack: bytearray) -> int:
    """As list.pop, which a board's bytearray lacks."""
    last = stack[-1]
    stack[-1:] = b""
    return last


class Columns(Position):
    """Numbered piles: the columns, a foundation for each suit, then any that the game adds."""

    def __init__(self, deck: bytes, columns: int, others: int) -> None:
        super().__init__(deck)
        # Each has its top card last. They change in place, so a pile may have a name as well.
        self.piles: list[list[Card]] = [[] for _ in range(columns + SUITS + others)]
        self.columns = self.piles[:columns]
        self.foundations = self.piles[columns : columns + SUITS]
        self.open_piles = self.columns  # those whose every card can be played in its turn
        self.where = bytearray(PACK)  # the number of each card's pile

    def builds_on(self, card: "Card", top: "Card") -> bool:
        """Columns build down, red on black and black on red."""
        return is_red(card) != is_red(top) and rank(card) + 1 == rank(top)

    def builders(self, top: "Card") -> "list[Card]":
        """The cards that could go on this one, in a column."""
        cards = []
        for card in of_rank(rank(top) - 1):
            if self.builds_on(card, top):
                cards.append(card)
        return cards

    def is_next(self, card: "Card") -> bool:
        """Foundations build up by suit, from the ace."""
        return rank(card) == len(self.foundations[suit(card)])

    def is_home(self, card: "Card") -> bool:
        return rank(card) < len(self.foundations[suit(card)])

    def next_cards(self) -> "list[Card]":
        """The card that each foundation is waiting for, unless it is full."""
        cards = []
        for each in range(SUITS):
            height = len(self.foundations[each])
            if height < RANKS:
                cards.append(card_of(height, each))
        return cards

    def place(self, card: "Card") -> int:
        """How many cards lie under this one."""
        return self.piles[self.where[card]].index(card)

    def card_under(self, card: "Card") -> "Card":
        place = self.place(card)
        return self.piles[self.where[card]][place - 1] if place else NO_CARD

    def is_top(self, card: "Card") -> bool:
        return self.piles[self.where[card]][-1] == card

    def put(self, cards: "list[Card]", pile: int) -> None:
        self.piles[pile] += cards
        for card in cards:
            self.where[card] = pile

    def move_run(self, card: "Card", pile: int) -> None:
        """Move a card, with all that lies on it."""
        source = self.piles[self.where[card]]
        place = source.index(card)
        self.put(source[place:], pile)
        del source[place:]

    def legal_moves(self) -> "list[Move]":
        return self.choices()[0]

    def gains(self) -> "list[Move]":
        return self.choices()[1]

    def left(self) -> int:
        return PACK - sum(map(len, self.foundations))

    def won(self) -> bool:
        return not self.left()

    # Going home.

    if TYPE_CHECKING:

        def to_home(self, card: "Card") -> "Move": ...

        def moves_of(self, card: "Card") -> "list[Move]": ...

        def last_moved(self, moves: "Line") -> "Card":
            """The card that the last of the moves that led here named, if it named one."""

        def goes_back(self, move: "Move") -> bool:
            """Whether a move of that card would put everything back as it was."""

    def face_down(self) -> "list[Card]":
        return []

    def homeward(self) -> "list[Card]":
        """The cards that can go home now, the lowest first."""
        return sorted(filter(self.is_top, self.next_cards()))

    def is_safe(self, card: "Card") -> bool:
        """To send home: an ace or a two, or a card on which nothing is left to build."""
        for other in self.builders(card) if rank(card) > ACE + 1 else ():
            if not self.is_home(other):
                return False
        return True

    def safe_moves(self) -> "list[Move]":
        """They stop short of any card that is now face down, so as not to give it away."""
        line: list[Move] = []
        unseen = self.face_down()
        while safe := [c for c in self.homeward() if self.is_safe(c) and c not in unseen]:
            line.append(self.to_home(safe[0]))
            self.apply(line[-1])
        self.rewind(line)
        return line

    def forced_finish(self, stock_moves: "Container[Move]") -> "list[Move]":
        """Just its first move, as it can be long: `finishing_moves` gives each of the others."""
        is_last_move = self.left() == 1 and self.homeward()
        return self.finishing_moves()[:1] if not is_last_move and self.is_certain() else []

    def is_certain(self) -> bool:
        """Whether every card is face up, and sending them home as they come free would win."""
        heights = [len(each) for each in self.foundations]
        return not self.face_down() and sum(self.heights_reached(heights)) == PACK

    def finishing_moves(self) -> "list[Move]":
        return [self.to_home(card) for card in self.homeward()]

    def heights_reached(self, start: list[int]) -> list[int]:
        """How high foundations of these heights would grow, if the open piles only fed them."""
        heights, has_grown = start[:], True
        while has_grown:
            has_grown = False
            for pile in self.open_piles:
                for card in reversed(pile):
                    lead = rank(card) - heights[suit(card)]  # below 0 if it has gone already
                    if lead > 0:
                        break
                    if lead == 0:
                        heights[suit(card)] += 1
                        has_grown = True
        return heights
