"""Whether a game of Klondike is at a dead end.

Progress is turning a card up, playing one from the stock or waste, or sending one home. The game
is dead if no card that would make progress can ever have a place to go. Every place that might
open is counted as open, so a live game is never called dead, though a dead one may be missed.
"""

from engine.cards import KING
from engine.columns import of_rank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.columns import Columns


def is_dead_end(position: "Columns", hidden: bytearray, reach: "list[Card]") -> bool:
    """`hidden` counts each column's face-down cards; `reach` has those that turning can show."""
    for card in position.next_cards():
        in_a_column = position.where[card] < len(position.columns)
        if card in reach or (in_a_column and position.is_top(card)):
            return False
    for card in _placeable(position, hidden):
        if card in reach or _is_in_the_way(position, hidden, card):
            return False
    return True


def _is_in_the_way(position: "Columns", hidden: bytearray, card: "Card") -> bool:
    """Whether it is face up in a column, on a card that is face down or could go home."""
    pile, place = position.where[card], position.place(card)
    if pile >= len(position.columns) or not place or place < hidden[pile]:
        return False
    return place == hidden[pile] or position.is_next(position.card_under(card))


def _placeable(position: "Columns", hidden: bytearray) -> "set[Card]":
    """The cards that a column would take, now or after moves that make no progress."""
    cards: set[Card] = set()
    for column in position.columns:
        cards.update(position.builders(column[-1]) if column else of_rank(KING))
    known = 0
    while known < len(cards):  # a new place may open another
        known = len(cards)
        for number, column in enumerate(position.columns):
            if column and column[0] in cards and not hidden[number]:
                cards.update(of_rank(KING))  # the whole column can move, and leave a gap
        for foundation in position.foundations:
            for card in reversed(foundation):
                if card not in cards:
                    break
                cards.update(position.builders(card))  # it can come back, and be built on
    return cards
