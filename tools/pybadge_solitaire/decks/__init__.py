"""Gathers lines of cards into decks, a deck at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from engine.cards import PACK
from pybadge_solitaire.decks.lines import MANY_CARDS, Line, read_line
from pybadge_solitaire.decks.text import STANDARD_INPUT, text_lines
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import whole_deck

MOST_TITLE_LINES = 200
_FEW_LINES = 5
_LOOK_AHEAD = 2 * PACK


def read_decks(path: Path) -> Iterator[bytes]:
    name = "standard input" if path == STANDARD_INPUT else str(path)
    return _decks(text_lines(path, name), name)


def read_deck(text: str) -> bytes:
    """The one deck of --deck."""
    deck, *others = islice(_decks(text.splitlines(), "--deck"), 2)
    if others:
        raise UserError("--deck holds more than one deck")
    return deck


def can_reread(path: Path) -> bool:
    return path != STANDARD_INPUT and path.is_file()


def _decks(texts: Iterable[str], name: str) -> Iterator[bytes]:
    lines = _card_lines(texts, name)
    held: list[Line] = []
    found = False
    while decks := _next_decks(held, lines, name):
        found = True
        yield from decks
    if not found:
        raise UserError(f"{name} holds no decks: cards are written like AS, 10h or Q♦")


def _card_lines(texts: Iterable[str], name: str) -> Iterator[Line]:
    titles = 0
    started = False
    columns: tuple[int, ...] = ()
    for number, text in enumerate(texts, 1):
        try:
            line = read_line(number, text)
        except UserError as error:
            raise UserError(f"{name}, line {number}: {error}") from None
        if line and line.columns:
            columns = line.columns
        elif line and columns and len(line.cards) == PACK:
            ordered = sorted(zip(columns, line.cards, strict=True))
            line = line._replace(cards=bytes(card for _, card in ordered))
        if line and (line.cards or line.typo):
            started = True
            yield line
        elif line and not started:
            titles += 1
            if titles > MOST_TITLE_LINES:
                raise UserError(f"{name} is not a file of decks: no cards by line {number}")


def _next_decks(held: list[Line], lines: Iterator[Line], name: str) -> list[bytes]:
    """Takes the lines of a deck. Those read past its end stay in `held`."""
    seen: list[Line] = []
    sure: list[Line] = []
    doubtful: list[Line] = []
    cards = sure_cards = b""
    ends = 0  # where a deck ends if the doubtful lines are part of it
    for line in chain(held, lines):
        seen.append(line)
        cards += line.cards
        if line.sure:
            sure.append(line)
            sure_cards += line.cards
        else:
            doubtful.append(line)
        if not ends and _split(cards):
            ends = len(seen)
        if ends and not (sure and _are_remarks(doubtful)):
            break
        if len(sure_cards) >= PACK or len(seen) > _LOOK_AHEAD:
            break
    # "Class 3C" is a title if the deck is whole without it; "Row 1: JD" is needed.
    if _are_remarks(doubtful) and (decks := _split(sure_cards)):
        del held[: len(seen)]
        return decks
    if ends:
        held[: len(seen)] = seen[ends:]
        return _split(b"".join(line.cards for line in seen[:ends]))
    if not sure and _are_remarks(doubtful) and len(seen) <= _LOOK_AHEAD:
        return []
    raise UserError(f"{name}, {_fault(seen)}")


def _are_remarks(lines: list[Line]) -> bool:
    """Whether these are too slight to be a deck that has gone wrong."""
    count = sum(len(line.cards) for line in lines)
    return count < MANY_CARDS or (len(lines) <= _FEW_LINES and count < 2 * MANY_CARDS)


def _split(cards: bytes) -> list[bytes]:
    """The decks that these cards make, or none unless all are whole."""
    decks = [cards[at : at + PACK] for at in range(0, len(cards), PACK)]
    return decks if all(len(set(deck)) == PACK for deck in decks) else []


def _fault(lines: list[Line]) -> str:
    """The place and cause of the fault in lines that make no deck."""
    if _are_remarks([line for line in lines if not line.sure]):
        lines = [line for line in lines if line.sure or line.typo] or lines
    cards = b""
    last = first = lines[0].number
    for line in lines:
        # A deck ends with a line. If this one overshoots, the likelier fault is the smaller.
        over = len(cards) + len(line.cards) - PACK
        if cards and (over >= PACK - len(cards) or _split(line.cards)):
            break
        if line.typo:
            return f"line {line.number}: {line.typo!r} is not a card"
        cards += line.cards
        last = line.number
    place = f"line {last}" if first == last else f"lines {first}-{last}"
    # Of several decks on a line, name the first that is wrong.
    if first == last and len(cards) > 78:
        at = next(at for at in range(0, len(cards), PACK) if not _split(cards[at : at + PACK]))
        place += f", from card {at + 1} of {len(cards)}"
        cards = cards[at : at + PACK]
    try:
        whole_deck(list(cards))
    except UserError as error:
        return f"{place}: {error}"
    return f"{place}: cannot tell cards from remarks: put # before each remark"
