"""Tells the cards on a line from its labels, columns and remarks."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.cards import PACK
from pybadge_solitaire.decks.spelling import broken_run, cards_in, has_glyphs, plain, shorten
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import split_words, tidy

MANY_CARDS = 13  # more than any title mentions

# A colon stays with its word, so that the label "3C:" is no card.
_JOINTS = re.compile(r"(?<=:)|[-–—_/\\.=(){}<>*`·•→\ufffd]+")
_NEAR_CARD = re.compile(r"\d\d?[A-Z]|(?![IU])[A-Z0-9][CDHS]|JK|JOKER")  # not "id", "is" or "us"


class Line(NamedTuple):
    number: int
    cards: bytes
    sure: bool  # mostly cards, so never skipped
    typo: str  # the word to blame if the deck is not whole
    columns: tuple[int, ...] = ()  # of a header: the number that it gives each card column


def read_line(number: int, text: str) -> Line | None:
    """None for a blank line or a comment."""
    text = plain(_without_comment(text))
    written = split_words(text)
    if not written:
        return None
    words = _parts(shorten(text))
    spelled = [cards_in(word) for word in words]
    cards = _deck_column(text) or _cards(spelled)
    others = [word for word, found in zip(words, spelled, strict=True) if not found]
    for word in others:
        if fault := broken_run(word):
            raise UserError(f"{fault!r} is not a card, in {word[:20]!r}...")
    if not cards and (columns := _card_columns(words)):
        return Line(number, b"", False, "", columns)
    if _is_header(words):
        return Line(number, b"", False, "")
    if len(cards) < MANY_CARDS and _is_shaped_like_a_deck(words):
        raise UserError(f"{others[0][:20]!r} is not a card: cards are written like AS, 10h or Q♦")
    sure = len(cards) >= MANY_CARDS or _is_mostly_cards(written)
    if len(cards) <= 4 and has_glyphs(text):  # a title's ornament, perhaps
        sure = False
    typos = [word for word in others if _NEAR_CARD.fullmatch(tidy(word))]
    return Line(number, cards, sure, typos[0] if typos and (sure or len(words) == 1) else "")


def _without_comment(text: str) -> str:
    """In a label before a deck, as in "Deck #1" or "#1:", the sign begins no comment."""
    kept, sign, rest = text.partition("#")
    while sign:
        words = _parts(kept)
        in_label = not cards_in(words[-1]) if words else rest[:1].isdigit()
        cards = sum(len(cards_in(word)) for word in _parts(shorten(plain(rest.replace("#", " ")))))
        if not in_label or cards < MANY_CARDS:
            break
        more, sign, rest = rest.partition("#")
        kept += " " + more
    return kept


def _parts(text: str) -> list[str]:
    return split_words(_JOINTS.sub(" ", text))


def _cards(spelled: list[bytes]) -> bytes:
    """Beside whole decks, a stray card is a word of the label or of another column."""
    runs = [b"".join(run) for found, run in groupby(spelled, bool) if found]
    decks = b"".join(run for run in runs if len(run) % PACK == 0)
    strays = [len(run) for run in runs if len(run) % PACK]
    if decks and max(strays, default=0) < MANY_CARDS and sum(strays) < 40:
        return decks
    return b"".join(runs)


def _deck_column(text: str) -> bytes:
    """A field that is a whole deck, where the others have only a word or two like a card."""
    fields = [b"".join(map(cards_in, _parts(shorten(each)))) for each in re.split("[,;\t]", text)]
    deck = max(fields, key=len)
    return deck if len(set(deck)) == len(deck) == PACK and sum(map(len, fields)) < 55 else b""


def _is_mostly_cards(words: list[str]) -> bool:
    cards = sum(bool(parts) and all(map(cards_in, parts)) for parts in map(_parts, words))
    return 2 * cards > len(words)


def _is_header(words: list[str]) -> bool:
    """Columns that count up, such as 1, 2, 3 or c1, c2, c3: no suit counts so far."""
    found = (re.fullmatch(r"\D*(\d\d?)", word.strip("\"'")) for word in words)
    numbers = [int(number[1]) for number in found if number]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    return steps >= 40 and len(numbers) - steps < 5 and sum(map(bool, map(cards_in, words))) < 13


def _card_columns(words: list[str]) -> tuple[int, ...]:
    """The numbers of a header from "Card 1" to "Card 52", which may be in any order."""
    numbers = [int(number) for number in re.findall(r"(?i)\bcard ?(\d\d?)\b", " ".join(words))]
    return tuple(numbers) if len(set(numbers)) == len(numbers) == PACK else ()


def _is_shaped_like_a_deck(words: list[str]) -> bool:
    """A deck in a notation that we do not know is no title."""
    short = [tidy(word) for word in words if len(tidy(word)) <= 3]
    numbers = [int(word) for word in short if word.isdecimal()]
    if len(numbers) >= MANY_CARDS and numbers == sorted(numbers):  # a short header row
        return False
    if all(len(word) < 2 and not word.isdecimal() for word in short):  # "T I T L E", "♠ ♥ ♦ ♣"
        return False
    lettered = sum(map(str.isalnum, short))
    return lettered >= MANY_CARDS and 5 * len(short) > 4 * len(words)
