"""Finds the shortest way to any progress in Klondike, or proves that there is none.

Progress is turning a card up, playing one from the stock or waste, or having more cards home than
now. The search is breadth first, and uses no card that is face down in a column.

It is small because most shuffles need no trying. Moving a run from one card to its twin, of the
same rank and colour, can be undone and opens no new kind of place. It matters only if it frees a
card to go home, and then the rules count it as a gain. So the moves are the gains and those that
bring a card back from home, and positions that differ only by other shuffles share a key.
"""

from engine.cards import KING, RANKS, suit
from engine.columns import of_rank
from engine.klondike import Rules
from engine.klondike_moves import WASTE, moved_card
from engine.solvers.search import Search
from engine.verdicts import LOST, WINNABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.cards import Card


class Solver(Search):
    """Its verdict is about progress, not about a win."""

    HINT_LIMIT = 200

    def advise(self) -> "Iterator[None]":
        position = yield from self.played(b"")
        assert isinstance(position, Rules)
        left, heads = position.left(), [column[:1] for column in position.columns]
        reach = position.within_reach(position.talon(), len(position.waste))
        seen, lines = [_key_of(position, heads)], [b""]
        while lines and self.nodes < self.limit:
            self.nodes += 1
            line = lines.pop(0)
            yield
            for move in line:
                position.apply(move)
            if cards := _playable(position, reach):
                self.verdict, self.line = WINNABLE, line + _from_talon(position, cards[0])
                return
            legal, gains = position.choices()
            for move in legal[: len(legal) - len(position.stock_moves())]:
                card = moved_card(move)
                if move not in gains and position.where[card] < len(position.columns):
                    continue
                yield
                turns_up = position.turns_up(card)
                position.apply(move)
                if turns_up or position.left() < left:
                    self.verdict, self.line = WINNABLE, line + bytes((move,))
                    return
                key = _key_of(position, heads)
                position.take_back(move)
                if key not in seen:
                    seen.append(key)
                    lines.append(line + bytes((move,)))
            position.rewind(list(line))
        if not lines:
            self.verdict = LOST


def _key_of(position: Rules, heads: "list[list[Card]]") -> int:
    """Each foundation's height and if its next card is free; then which columns have moved."""
    key, free = 0, [suit(card) for card in position.homeward()]
    for number, foundation in enumerate(position.foundations):
        key = (key * (RANKS + 1) + len(foundation)) * 2 + (number in free)
    for number, column in enumerate(position.columns):
        key = key * 2 + (column[:1] == heads[number])
    return key


def _playable(position: Rules, reach: "list[Card]") -> "list[Card]":
    """Those of the talon's cards that would have a place to go."""
    cards = position.next_cards()
    for column in position.columns:
        cards += position.builders(column[-1]) if column else of_rank(KING)
    return [card for card in reach if card in cards]


def _from_talon(position: Rules, card: "Card") -> bytes:
    """The moves that turn the stock until a card shows, and then play it."""
    line = b""
    while position.where[card] != WASTE or not position.is_top(card):
        line += bytes(position.stock_moves())
        position.apply(line[-1])
    return line + bytes([move for move in position.gains() if moved_card(move) == card][:1])
