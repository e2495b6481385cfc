"""What the search for progress asks of a position: its key, and what the talon could play."""

from engine.cards import KING, RANKS, suit
from engine.columns import of_rank
from engine.klondike import WASTE, Rules, moved_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card


def key_of(position: Rules, heads: "list[list[Card]]") -> int:
    """Each foundation's height and if its next card is free; then which columns have moved."""
    key, free = 0, [suit(card) for card in position.homeward()]
    for number, foundation in enumerate(position.foundations):
        key = (key * (RANKS + 1) + len(foundation)) * 2 + (number in free)
    for number, column in enumerate(position.columns):
        key = key * 2 + (column[:1] == heads[number])
    return key


def playable(position: Rules, reach: "list[Card]") -> "list[Card]":
    """Those of the talon's cards that would have a place to go."""
    cards = position.next_cards()
    for column in position.columns:
        cards += position.builders(column[-1]) if column else of_rank(KING)
    return [card for card in reach if card in cards]


def from_talon(position: Rules, card: "Card") -> bytes:
    """The moves that turn the stock until a card shows, and then play it."""
    line = b""
    while position.where[card] != WASTE or not position.is_top(card):
        line += bytes(position.stock_moves())
        position.apply(line[-1])
    return line + bytes([move for move in position.gains() if moved_card(move) == card][:1])
