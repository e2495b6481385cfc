"""The moves that Klondike's search tries in a position, and what each is worth.

Cards of a kind, one rank and colour, fit the same places. A set of kinds is a number with a bit
for each. The bits form two ladders, black ace, red two and so on from bit 0, and red ace, black two
and so on from bit 14. So each kind builds on the one in the next higher bit.
"""

from engine import const
from engine.cards import ACE, NO_CARD, PACK, is_red, rank, suit
from engine.columns import of_rank
from engine.klondike_moves import COLUMNS, WASTE, onto, to_gap, to_home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.position import Move
    from engine.solvers.klondike.cards import Cards

    Kinds = int
    Offer = tuple[int, Move]  # a move's worth, and the move

# The breadths of a search: how many of the legal moves it tries.
NARROW = const(0)  # those that make progress or lead to it; from the talon, only cards that help
WIDE = const(1)  # any talon card too
COMPLETE = const(2)  # every move that could matter, so that finding no win is a proof

# Worths. A talon card loses one for every two that come up before it.
_TURNS_UP = const(80)  # and one more for each card that is face down in that column
_LEAVES_GAP = const(70)
_HOME_FROM_COLUMN = const(63)
_HOME_FROM_TALON = const(62)
_HELPS = const(60)  # a talon card that a wanted card could go on
_SPLITS_RUN = const(40)  # to let a card go home
_IDLE = const(30)  # any other talon card
_SHUFFLES = const(0)

_SECOND_LADDER = const(14)
_KIND = [1 << rank(card) + (rank(card) + is_red(card)) % 2 * _SECOND_LADDER for card in range(PACK)]
_KINGS = const(1 << 12 | 1 << 26)


def _below(kinds: "Kinds") -> "Kinds":
    """The kinds that build on these."""
    return kinds >> 1


def _above(kinds: "Kinds") -> "Kinds":
    """The kinds that these build on."""
    return kinds << 1


class Moves:
    def __init__(self, cards: "Cards") -> None:
        self.cards = cards
        self._position = cards.position
        self.breadth = NARROW if self._position.DRAW == 1 else WIDE
        self._offers: list[Offer] = []
        self._room: Kinds = 0  # those that some column would take

    def offers(self) -> "list[Offer]":
        """The moves to try where the cards now lie, in no order. One may be there twice."""
        cards, position = self.cards, self._position
        if cards.bared != NO_CARD and self.breadth != COMPLETE:
            return [(_HOME_FROM_COLUMN, to_home(cards.bared))]  # the run was split for this
        self._offers = []
        reach, next_cards = position.within_reach(cards.talon, cards.turned), position.next_cards()
        safe = self._offer_home(next_cards, reach)
        if safe:
            return [max(safe)]
        self._room = in_talon = 0
        for column in position.columns:
            self._room |= _below(_KIND[column[-1]]) if column else _KINGS
        for card in cards.talon:
            in_talon |= _KIND[card]
        wanted = self._offer_runs(in_talon) | self._offer_splits(next_cards)
        self._offer_talon(reach, in_talon, wanted)
        if self.breadth == COMPLETE:
            self._offer_shuffles()
        return self._offers

    def _offer_home(self, next_cards: "list[Card]", reach: "list[Card]") -> "list[Offer]":
        """Offer the moves to the foundations, and return those that can lose nothing."""
        position, safe = self._position, []
        for card in next_cards:
            source = position.where[card]
            if card in reach:
                worth = _HOME_FROM_TALON - reach.index(card) // 2
            elif source == WASTE or not position.is_top(card):
                continue
            elif position.turns_up(card):
                worth = _TURNS_UP + position.hidden[source]
            else:
                worth = _HOME_FROM_COLUMN
            offer = worth, to_home(card)
            self._offers.append(offer)
            # Taking a card from threes changes which others come up, so that is never safe.
            if (source != WASTE or position.DRAW == 1) and self._is_spare(card):
                safe.append(offer)
        return safe

    def _is_spare(self, card: "Card") -> bool:
        """Whether no column needs it: what could go on it, or on that, could go home instead."""
        for ace in of_rank(ACE):
            lag = 2 if is_red(ace) == is_red(card) else 1
            if len(self._position.foundations[suit(ace)]) < rank(card) - lag:
                return False
        return True

    def _offer_runs(self, in_talon: "Kinds") -> "Kinds":
        """Offer to move whole runs. Return the kinds that it would help to move."""
        wanted, heads = 0, []
        for number in range(COLUMNS):
            column, hidden = self._position.columns[number], self._position.hidden[number]
            if hidden:
                wanted |= self._offer(column[hidden], _TURNS_UP + hidden)
            elif column and not _KIND[column[0]] & _KINGS:
                heads.append(column[0])
        king_needs_gap = (in_talon | wanted) & _KINGS and not self._room & _KINGS
        if king_needs_gap or self.breadth == COMPLETE:
            for card in heads:
                wanted |= self._offer(card, _LEAVES_GAP)
        return wanted

    def _offer_splits(self, next_cards: "list[Card]") -> "Kinds":
        """Offer to move any part of a run that keeps a card from home, and return their kinds."""
        position, wanted = self._position, 0
        for card in next_cards:
            number = position.where[card]
            if number < COLUMNS:
                column, above = position.columns[number], position.place(card) + 1
                if position.hidden[number] < above < len(column):
                    wanted |= self._offer(column[above], _SPLITS_RUN)
        return wanted

    def _offer_talon(self, reach: "list[Card]", in_talon: "Kinds", wanted: "Kinds") -> None:
        helpful, known = _above(wanted), 0
        while helpful != known:  # a helpful card may itself need another to go on
            known = helpful
            helpful |= _above(helpful & in_talon)
        playable = self._room & helpful if self.breadth == NARROW else self._room
        for card in reach if playable else ():
            if _KIND[card] & playable:
                worth = _HELPS if _KIND[card] & helpful else _IDLE
                self._offer(card, worth - reach.index(card) // 2)

    def _offer_shuffles(self) -> None:
        """Offer to bring cards back from home, and to move any part of a run."""
        position = self._position
        for foundation in position.foundations:
            if foundation:
                self._offer(foundation[-1], _SHUFFLES)
        for number in range(COLUMNS):
            for card in position.columns[number][position.hidden[number] + 1 :]:
                self._offer(card, _SHUFFLES)

    def _offer(self, card: "Card", worth: int) -> "Kinds":
        """Offer a card's move to a column, if it has one, and return its kind."""
        kind = _KIND[card]
        if kind & self._room:
            takers = _above(kind)
            for number, column in enumerate(self._position.columns):
                if not column and kind & _KINGS:
                    self._offers.append((worth, to_gap(card, number)))
                    break  # one gap is as good as another
                if column and _KIND[column[-1]] == takers:
                    self._offers.append((worth, onto(card, column[-1])))
                    if self.breadth != COMPLETE:
                        break
        return kind
