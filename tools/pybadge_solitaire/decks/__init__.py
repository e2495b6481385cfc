"""Gathers lines of cards into decks, a deck at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from pybadge_solitaire.decks.lines import (
    MANY_CARDS,
    UNKNOWN_CARDS,
    Line,
    are_whole_decks,
    card_columns,
    pips_in,
    read_line,
)
from pybadge_solitaire.decks.spelling import plain
from pybadge_solitaire.decks.tables import (
    HEAD,
    PART_PLAYED,
    check_line,
    in_dealing_order,
    looks_like_a_table,
)
from pybadge_solitaire.decks.text import STANDARD_INPUT, text_lines
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import faults

MOST_TITLE_LINES = 200
_FEW_LINES = 5


def read_decks(path: Path, kind: Kind) -> Iterator[bytes]:
    name = "standard input" if path == STANDARD_INPUT else str(path)
    return _decks(text_lines(path, name), name, kind)


def read_deck(text: str, kind: Kind) -> bytes:
    """The one deck of --deck."""
    deck, *others = islice(_decks(text.splitlines(), "--deck", kind), 2)
    if others:
        raise UserError("--deck holds more than one deck")
    return deck


def can_reread(path: Path) -> bool:
    return path != STANDARD_INPUT and path.is_file()


def _decks(texts: Iterable[str], name: str, kind: Kind) -> Iterator[bytes]:
    lines = _card_lines(_no_deck_skipped(_lines(texts, name), name), name)
    held: list[Line] = []
    cards = b""
    while taken := _next_lines(held, lines, name, kind):
        try:
            cards = in_dealing_order(taken, kind)
        except UserError as error:
            raise UserError(f"{name}, {_place(taken)}: {error}") from None
        yield from _split(cards, kind)
    if not cards:
        raise UserError(f"{name} holds no decks: cards are written like AS, 10h or Q♦")


def _lines(texts: Iterable[str], name: str) -> Iterator[Line]:
    dealt = 0
    for number, text in enumerate(texts, 1):
        try:
            line = read_line(number, plain(text))
            check_line(line.text, dealt)
        except UserError as error:
            raise UserError(f"{name}, line {number}: {error}") from None
        dealt += len(line.cards) * line.sure
        yield line


def _no_deck_skipped(lines: Iterable[Line], name: str) -> Iterator[Line]:
    """Refuses lines that have no cards, but between them have the ranks of a deck."""
    pips, first, last = Counter[str](), 0, 0
    for line in chain(lines, [None]):
        if line is None or line.sure:
            if are_whole_decks(pips):
                raise UserError(f"{name}, lines {first}-{last}: {UNKNOWN_CARDS}")
            pips.clear()
        elif not line.cards and (found := pips_in(line.text)):
            first, last = first if pips else line.number, line.number
            pips += found
        if line:
            yield line


def _card_lines(lines: Iterable[Line], name: str) -> Iterator[Line]:
    titles = 0
    started = under_head = False
    columns: list[int] = []
    for line in lines:
        if not line.cards:
            columns = card_columns(line.text) or columns
        elif len(columns) == len(line.cards):
            ordered = sorted(zip(columns, line.cards, strict=True))
            line = line._replace(cards=bytes(card for _, card in ordered))
        has_head = bool(HEAD.match(line.text))
        if line.cards or line.typo:
            if has_head or under_head:
                line = line._replace(sure=line.sure or has_head, under_head=under_head)
            yield line
            started, under_head = True, False
        elif line.text.strip() and not started and (titles := titles + 1) > MOST_TITLE_LINES:
            raise UserError(f"{name} is not a file of decks: no cards by line {line.number}")
        else:
            under_head |= has_head


def _next_lines(held: list[Line], lines: Iterator[Line], name: str, kind: Kind) -> list[Line]:
    """Takes the lines of a deck. Those read past its end stay in `held`."""
    size = len(kind.rules.PACK)
    look_ahead = 2 * size
    seen: list[Line] = []
    sure: list[Line] = []
    doubtful: list[Line] = []
    ends = 0  # where a deck ends if the doubtful lines are part of it
    for line in chain(held, lines):
        seen.append(line)
        (sure if line.sure else doubtful).append(line)
        if not ends and _split(_cards(seen), kind):
            ends = len(seen)
        if ends and not (sure and _are_remarks(doubtful)):
            break
        if len(_cards(sure)) >= size or len(seen) > look_ahead:
            break
    # "Class 3C" is a title if the deck is whole without it; "Row 1: JD" is needed.
    if _are_remarks(doubtful) and _split(_cards(sure), kind):
        del held[: len(seen)]
        return sure
    if ends and sum(bool(line.typo) for line in doubtful) < MANY_CARDS:
        held[: len(seen)] = seen[ends:]
        return [line for line in seen[:ends] if line.cards]
    if not sure and _are_remarks(doubtful) and len(seen) <= look_ahead:
        return []
    raise UserError(f"{name}, {_fault(seen, kind)}")


def _cards(lines: list[Line]) -> bytes:
    return b"".join(line.cards for line in lines)


def _place(lines: list[Line]) -> str:
    first, last = lines[0].number, lines[-1].number
    return f"line {last}" if first == last else f"lines {first}-{last}"


def _are_remarks(lines: list[Line]) -> bool:
    """Whether these are too slight to be a deck that has gone wrong."""
    count = sum(len(line.cards) or bool(line.typo) for line in lines)
    return count < MANY_CARDS or (len(lines) <= _FEW_LINES and count < 2 * MANY_CARDS)


def _split(cards: bytes, kind: Kind) -> list[bytes]:
    """The decks that these cards make, or none unless all are whole."""
    pack = sorted(kind.rules.PACK)
    decks = [cards[at : at + len(pack)] for at in range(0, len(cards), len(pack))]
    return decks if all(sorted(deck) == pack for deck in decks) else []


def _fault(lines: list[Line], kind: Kind) -> str:
    """The place and cause of the fault in lines that make no deck."""
    if _are_remarks([line for line in lines if not line.sure]):
        lines = [line for line in lines if line.sure or line.typo] or lines
    pack, size = kind.rules.PACK, len(kind.rules.PACK)
    taken: list[Line] = []
    for line in lines:
        # A deck ends with a line. If this one overshoots, the likelier fault is the smaller.
        lacking = size - len(_cards(taken))
        if taken and (len(line.cards) >= 2 * lacking or _split(line.cards, kind)):
            break
        if line.typo:
            return f"line {line.number}: {line.typo!r} is not a card"
        taken.append(line)
    place, cards = _place(taken), _cards(taken)
    # Of several decks on a line, name the first that is wrong.
    if len(taken) == 1 and len(cards) > 1.5 * size:
        at = next(
            at for at in range(0, len(cards), size) if not _split(cards[at : at + size], kind)
        )
        place += f", from card {at + 1} of {len(cards)}"
        cards = cards[at : at + size]
    if Counter(cards) < Counter(pack) and looks_like_a_table(taken, kind):
        return f"{place}: this is {PART_PLAYED}, or else {faults(cards, pack)}"
    unclear = "cannot tell cards from remarks: start each remark with # and a space"
    return f"{place}: {faults(cards, pack) or unclear}"
