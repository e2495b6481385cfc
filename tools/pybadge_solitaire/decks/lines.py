"""Tells the cards on a line from its labels, columns and remarks."""

import re
from collections import Counter
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from engine.cards import PACK
from pybadge_solitaire.decks.spelling import broken_run, cards_among, cards_in, has_glyphs, words_in
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import split_words, tidy

MANY_CARDS = 13  # more than any title mentions
_SHORT_ROW = 4
_STRAY_FIELDS, _STRAY_WORDS = 3, 40  # so many cards beside a deck are another, gone wrong

_NEAR_CARD = re.compile(r"\d\d?[A-Z]|(?![IU])[A-Z0-9][CDHS]|JK|JOKER")  # not "id", "is" or "us"
# What becomes of a suit's symbol in an encoding that lacks it, or in the wrong one.
_LOST_SUIT = re.compile(r"(?<![A-Z\d])(?:10|[2-9ATJQK])(?: ?[?â]|[\ufffd\x03-\x06Γ‚в])", re.I)
_SUITLESS = re.compile(rf"(?:10|[2-9ATJQK?]){{{PACK}}}|^\?(?:10|[2-9ATJQK])$")
_QUOTED_OR_FIELD = re.compile(r""""[^"]*"|(?<![^\s,:{[(])'[^']*'|[,;|]#\S""")
_CARD_COLUMN = re.compile(r"(?i)(?<![a-z])card[\W_]?(\d{1,3})(?!\d)")
_TERM = re.compile(r"\d+|[^\W\d_]+")
_PIPS = "23456789"  # the ranks that every language writes alike
UNKNOWN_CARDS = "this looks like a deck, but cards are written like AS, 10h or Q♦"


class Line(NamedTuple):
    number: int
    text: str
    cards: bytes
    sure: bool  # mostly cards, so never skipped
    typo: str  # the word to blame if the deck is not whole
    under_head: bool = False  # below a table's head with no cards, such as "Freecells:"


def read_line(number: int, text: str) -> Line:
    text = _without_comment(text) if "#" in text else text
    words = words_in(text)
    if _is_header(words):
        return Line(number, text, b"", False, "")
    cards = _cards(text, words)
    if damage := _damage(text, words, cards):
        raise UserError(damage)
    ornament = len(cards) <= 4 and has_glyphs(text)
    sure = len(cards) >= MANY_CARDS or (_is_mostly_cards(text) and not ornament)
    typos = [word for word in words if not cards_in(word) and _NEAR_CARD.fullmatch(tidy(word))]
    return Line(number, text, cards, sure, typos[0] if typos and (sure or len(words) == 1) else "")


def card_columns(text: str) -> list[int]:
    """The numbers in a header of "Card 1" to "Card 52" or 104, in any order; else none."""
    found = _CARD_COLUMN.findall(text)
    return list(map(int, found)) if len(set(found)) % PACK == 0 else []


def pips_in(text: str) -> Counter[str]:
    """How often each of 2 to 9 stands alone."""
    return Counter(term for term in _TERM.findall(text) if len(term) == 1 and term in _PIPS)


def are_whole_decks(pips: Counter[str]) -> bool:
    """Whether they come in fours, but for one that a label may have added to."""
    return sum(count % 4 == 0 for count in pips.values()) >= len(_PIPS) - 1


def _without_comment(text: str) -> str:
    """Only "# " sets a deck aside: any other sign before one is in its label, as in "#N/A"."""
    start = text.lstrip()
    if start.startswith("# "):
        return ""
    if start.startswith("#") and _is_mostly_cards(start) and cards_in(words_in(start)[0]):
        raise UserError("is # a comment here? Put a space after it if so, or else remove it")
    pieces = _QUOTED_OR_FIELD.sub(lambda part: part[0].replace("#", " "), text).split("#")
    deck = next((at for at, piece in enumerate(pieces) if _holds_cards(piece)), 0)
    fewest = MANY_CARDS if cards_among(pieces[deck]) else 1  # a comment may be numbered too
    more = takewhile(lambda piece: _numbered_cards(piece) >= fewest, pieces[deck + 1 :])
    return " ".join([*pieces[: deck + 1], *more])


def _numbered_cards(text: str) -> int:
    """How many cards come straight after a number, as in "2: JD 9H"."""
    number = re.match(r" ?\d+\b:?", text)
    return len(list(takewhile(cards_in, words_in(text[number.end() :])))) if number else 0


def _holds_cards(text: str) -> bool:
    """Whether this looks like a deck, or like a row of one that no "# " has made a comment."""
    cards = cards_among(text)
    fewest = _SHORT_ROW if _is_mostly_cards(text) and not text.startswith(" ") else MANY_CARDS
    return len(cards) >= fewest or bool(_damage(text, words_in(text), cards))


def _cards(text: str, words: list[str]) -> bytes:
    """Beside whole decks, a stray card is a word of the label or of another column."""
    fields = list(map(cards_among, re.split("[,;\t]", text)))
    runs = [b"".join(run) for found, run in groupby(map(cards_in, words), bool) if found]
    for parts, too_many in ((fields, _STRAY_FIELDS), (runs, _STRAY_WORDS)):
        decks = b"".join(part for part in parts if len(part) % PACK == 0)
        strays = [len(part) for part in parts if len(part) % PACK]
        if decks and max(strays, default=0) < MANY_CARDS and sum(strays) < too_many:
            return decks
    return b"".join(runs)


def _is_mostly_cards(text: str) -> bool:
    words = [words_in(word) for word in split_words(text)]
    return 2 * sum(bool(parts) and all(map(cards_in, parts)) for parts in words) > len(words)


def _damage(text: str, words: list[str], cards: bytes) -> str:
    """Why text that looks like a deck cannot be read; else nothing."""
    others = [word for word in words if not cards_in(word)]
    for word in others:
        if fault := broken_run(word):
            return f"{fault!r} is not a card, in {word[:20]!r}..."
    lost = PACK if _SUITLESS.search(text) else len(_LOST_SUIT.findall(text))
    named = sum(not word.isdecimal() for word in split_words(text))
    if len(cards) < PACK and (lost >= MANY_CARDS or 2 * lost > named):
        return "the suits are lost: save the file as UTF-8, or write them as C D H S"
    if len(cards) < MANY_CARDS and _is_shaped_like_a_deck(words):
        return f"{others[0][:20]!r} is not a card: cards are written like AS, 10h or Q♦"
    if len(cards) < MANY_CARDS and _has_a_decks_worth(text) and not card_columns(text):
        return UNKNOWN_CARDS
    return ""


def _has_a_decks_worth(text: str) -> bool:
    """Of ranks or of numbers, whatever lies between them. A few may be missing."""
    terms = _TERM.findall(text.lower())
    numbers = [term for term in terms if term.isdecimal()]
    is_header = numbers in (sorted(numbers), sorted(numbers, key=lambda term: term.zfill(3)))
    fours = sum(count == 4 for count in Counter(terms).values())  # ranks as words
    return (
        sum(min(count, 4) for count in pips_in(text).values()) >= 4 * len(_PIPS) - 2
        or (len(set(numbers)) >= PACK - 4 and not is_header)
        or (fours >= 11 and len(terms) < 6 * PACK)
    )


def _is_header(words: list[str]) -> bool:
    """Columns that count up, such as 1, 2, 3 or c1, c2, c3: no suit counts so far."""
    found = (re.fullmatch(r"\D*(\d\d?)", word.strip("\"'")) for word in words)
    numbers = [int(number[1]) for number in found if number]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    return steps >= 40 and len(numbers) - steps < 5 and sum(map(bool, map(cards_in, words))) < 13


def _is_shaped_like_a_deck(words: list[str]) -> bool:
    """A deck in a notation that we do not know is no title."""
    short = [tidy(word) for word in words if len(tidy(word)) <= 3]
    numbers = [int(word) for word in short if word.isdecimal()]
    if len(numbers) >= MANY_CARDS and numbers == sorted(numbers):  # a short header row
        return False
    if all(len(word) < 2 and word.isalpha() for word in short):  # "T I T L E", "♠ ♥ ♦ ♣"
        return False
    lettered = sum(bool(re.search(r"[\w?]", word)) for word in short)
    return lettered >= MANY_CARDS and 5 * len(short) > 4 * len(words)
