"""How a certain win at Klondike is played out, so as to spend few points on redeals.

The stock is turned only when no way is found to play the waste's card. Until that card needs them
to go, the columns' cards stay, since others may need to be built on them.
"""

from engine import const
from engine.cards import rank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.columns import Columns
    from engine.position import Move

_MOST_TRIES = const(20)  # at bringing cards back from home


def way_to_play(position: "Columns", card: "Card") -> "list[Move]":
    """Moves that end by playing the waste's card and leave the win certain, if any are found."""
    return _by_clearing(position, card) or _by_bringing_back(position, card)


def _by_clearing(position: "Columns", card: "Card") -> "list[Move]":
    """Send the columns' cards home, shifting any that are in the way, until it has a place."""
    line: list[Move] = []
    while not (play := _play(position, card)):
        moves = [position.to_home(each) for each in position.homeward()]
        moves = moves or [move for move in position.gains() if move not in position.moves_of(card)]
        if not moves:
            break
        line.append(moves[0])
        position.apply(moves[0])
    position.rewind(line)
    return line + play if play else []


def _by_bringing_back(position: "Columns", card: "Card") -> "list[Move]":
    """Build a place for it out of the fewest cards from home."""
    lines: list[list[Move]] = [[]]
    for _ in range(_MOST_TRIES):
        line = lines.pop(0)
        for move in line:
            position.apply(move)
        play = _play(position, card)
        for foundation in position.foundations:
            if foundation and rank(foundation[-1]) > rank(card):
                lines += [line + [move] for move in position.moves_of(foundation[-1])[:1]]
        position.rewind(line)
        if play or not lines:
            break
    return line + play if play else []


def _play(position: "Columns", card: "Card") -> "list[Move]":
    """Home if that is safe. On a column, it may take the next card of the waste."""
    moves = position.moves_of(card)
    if not position.is_safe(card):
        moves.reverse()
    for move in moves:
        position.apply(move)
        is_certain = position.is_certain()
        position.take_back(move)
        if is_certain:
            return [move]
    return []
