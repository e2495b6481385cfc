"""Takes needless moves out of a FreeCell line, so that no card makes two where one would do."""

from engine import const
from engine.freecell import COLUMNS, HOME, TO_CELL, moved_card, way_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Generator, Iterator

    from engine.freecell import Rules
    from engine.position import Move

_CHECKED_MOVE_WORK = const(3)  # to ask the rules, and make it


def shorten(position: "Rules", line: "array[Move]") -> "Iterator[int]":
    """Shorten a line in place, and play it. Yields its work, as the search does."""
    end = yield from _outcome(position, line)
    if end is None:
        raise RuntimeError("the rules reject the solver's line")
    done = 0
    while done < len(line):
        for shorter in _short_cuts(position, line[done:]):
            if (yield from _outcome(position, shorter)) == end:
                line[done:] = shorter
                break
        else:
            position.apply(line[done])
            done += 1
        yield 1


def _short_cuts(position: "Rules", line: "array[Move]") -> "Iterator[array[Move]]":
    """The line without its first move: the card waits for its next, or makes that one at once."""
    if way_of(line[0]) == HOME:
        return
    card = moved_card(line[0])
    way_back = position.where[card] if position.where[card] < COLUMNS else TO_CELL
    yield line[1:]
    for place in range(1, len(line)):
        move = line[place]
        if moved_card(move) == card:
            others = line[1:place] + line[place + 1 :]
            only_returns = way_of(move) == way_back
            yield others if only_returns else line[place : place + 1] + others
            return


def _outcome(position: "Rules", line: "array[Move]") -> "Generator[int, None, object]":
    """The columns that a line leaves, and how many cards; None if a move is illegal or idle."""
    made = 0
    for move in line:
        if not position.allows(move) or _swaps_gaps(position, move):
            break
        position.apply(move)
        made += 1
        yield _CHECKED_MOVE_WORK
    end = (list(map(bytes, position.columns)), position.left()) if made == len(line) else None
    while made:
        made -= 1
        position.take_back(line[made])
        yield 1
    return end


def _swaps_gaps(position: "Rules", move: "Move") -> bool:
    card, way = moved_card(move), way_of(move)
    to_gap = way < COLUMNS and not position.columns[way]
    return to_gap and position.where[card] < COLUMNS and not position.place(card)
