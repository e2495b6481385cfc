"""Makes a line of a search's path: it turns the stock for each card, and goes round it seldom.

A path takes the talon's cards in any order, and each redeal costs points. So a card is played as
soon as it can be, whether the path does that later or never, unless it would be in the path's way.
"""

from engine import const
from engine.cards import KING
from engine.columns import of_rank
from engine.game import MOST_MOVES
from engine.klondike_moves import STOCK, TURN, goes_home, moved_card, onto, to_gap, to_home

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.cards import Card
    from engine.klondike import Rules
    from engine.position import Move

_MOVES_A_SLICE = const(3)


def line_of(position: "Rules", path: bytes, hurries: bool) -> "Generator[None, None, bytes]":
    """Play a path through the rules. Unless it `hurries`, the path's order is kept."""
    line = bytearray()
    if hurries:
        path = _until_all_face_up(position, path)
    while not position.won():
        if position.is_certain():
            moves = position.finishing_moves()
            yield
        elif not path:
            break
        elif position.where[moved_card(path[0])] < STOCK or position.is_free(moved_card(path[0])):
            moves, path = [path[0]], path[1:]
        elif hurries:
            moves, path = _meanwhile(position, path, bool(line) and line[-1] >= TURN)
        else:
            moves = position.stock_moves()
        for move in moves:
            if not position.allows(move) or len(line) > MOST_MOVES:
                raise RuntimeError("the rules reject the solver's line")
            position.apply(move)
            line.append(move)
            if not len(line) % _MOVES_A_SLICE:
                yield
    return bytes(line)


def _until_all_face_up(position: "Rules", path: bytes) -> bytes:
    """From there on, the rules know a way that keeps more points."""
    # The last face-down card of a column turns up when the one on it moves.
    lids = [column[1] for at, column in enumerate(position.columns) if position.hidden[at]]
    for count, move in enumerate(path):
        if not lids:
            return path[:count]
        if moved_card(move) in lids:
            lids.remove(moved_card(move))
    return path


def _meanwhile(position: "Rules", path: bytes, turned: bool) -> "tuple[list[Move], bytes]":
    """A move to make while the path waits for a card of the talon, and the path after it."""
    moves = position.moves_of(position.waste[-1]) if position.waste else []
    for move in [] if turned else position.gains():  # a turn changes nothing in the columns
        if position.turns_up(moved_card(move)) or bytes((move,)) in path:
            moves.append(move)
    for move in moves:
        rest = _after(position, move, path)
        if rest is not None:
            return [move], rest
    return position.stock_moves(), path


def _after(position: "Rules", move: "Move", path: bytes) -> bytes | None:
    """What is left of the path if this move is made first; None if that could spoil it."""
    card = moved_card(move)
    own = [each for each in path if moved_card(each) == card]
    if goes_home(move):
        rivals, needless = _moves_onto(position, card), own
    else:
        number = position.destination(move)
        if position.columns[number]:
            top = position.columns[number][-1]
            rivals = _moves_onto(position, top) + [to_home(top)]
        else:
            rivals = [to_gap(king, number) for king in of_rank(KING)]
        needless = [each for each in own if not goes_home(each)]
        if len(needless) > 1:
            return None
    # The path itself allows for what follows a move of its own.
    for each in path.split(bytes((move,)))[0]:
        if each in rivals:
            return None
    return bytes([each for each in path if each not in needless])


def _moves_onto(position: "Rules", top: "Card") -> "list[Move]":
    return [onto(card, top) for card in position.builders(top)]
