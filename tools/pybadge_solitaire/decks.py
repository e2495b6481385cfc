"""Reads files of decks as people write them, a deck at a time."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

from pybadge_solitaire.errors import UserError
from pybadge_solitaire.notation.cards import parse_card, parse_cards, split_words, whole_deck

LONGEST_LINE = 64 * 1024
MOST_TITLE_LINES = 5


def read_decks(path: Path) -> Iterator[bytes]:
    cards: list[int] = []
    first_line = titles = 0

    def deck(cards: list[int], last_line: int) -> bytes:
        lines = (
            f"line {last_line}" if last_line == first_line else f"lines {first_line}-{last_line}"
        )
        try:
            return whole_deck(cards)
        except UserError as error:
            raise UserError(f"{path}, {lines}: {error}") from None

    previous = 0
    for number, words in _lines(path):
        if not first_line and _is_title(words):
            titles += 1
            if titles > MOST_TITLE_LINES:
                raise UserError(f"{path} is not a file of decks: no cards by line {number}")
            continue
        try:
            more = parse_cards(words)
        except UserError as error:
            raise UserError(f"{path}, line {number}: {error}") from None
        # A deck ends with a line. If this one overshoots, the likelier fault is the smaller.
        if cards and len(cards) + len(more) - 52 >= 52 - len(cards):
            deck(cards, previous)
        if not cards:
            first_line = number
        cards += more
        previous = number
        if len(cards) >= 52:
            yield deck(cards, number)
            cards = []
    if cards:
        deck(cards, previous)
    if not first_line:
        raise UserError(f"{path} holds no decks: cards are written like AS, 10h or Q♦")


def _is_title(words: list[str]) -> bool:
    """Mostly not cards, nor shaped like them: a deck that is written wrongly is no title."""
    like_cards = sum(
        parse_card(word) is not None or parse_card(word[::-1]) is not None for word in words
    )
    short_words = sum(len(word) <= 3 for word in words)
    run_together = len(words) == 1 and parse_card(words[0][:2]) is not None
    return 2 * like_cards < len(words) and short_words < 13 and not run_together


def _lines(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The words of each line that has any."""
    with path.open("rb") as raw:
        text = io.TextIOWrapper(raw, _encoding(raw.peek(4)[:4]), errors="replace")
        number = 0
        while line := text.readline(LONGEST_LINE + 2):
            number += 1
            if "\0" in line:
                raise UserError(f"{path} is not a text file: line {number} holds binary data")
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise UserError(f"{path}, line {number}: longer than 64 KB, so not a deck")
            if words := split_words(line.partition("#")[0].replace("\x1a", "")):
                yield number, words


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:2] == b"\0" and start[:1] != b"\0":
        return "utf-16-le"
    if start[:1] == b"\0" and start[1:2] != b"\0":
        return "utf-16-be"
    return "utf-8-sig"
