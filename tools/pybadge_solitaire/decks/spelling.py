"""The ways in which people write a card."""

import html
import json
import re
import unicodedata
from functools import lru_cache

from engine.cards import PACK
from pybadge_solitaire.notation.cards import RANKS, SUITS, card_name, split_words, tidy

_CARDS = {card_name(card)[::step]: card for card in range(PACK) for step in (1, -1)}
# Unicode's rows are spades, hearts, diamonds and clubs, with a knight after each jack.
_GLYPHS = {
    0x1F0A1 + 16 * row + place + (rank in "QK"): rank + suit
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate(RANKS)
}
_RANK_NAMES = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NAMED_RANKS = dict(zip([*_RANK_NAMES, "jack", "queen", "king"], RANKS, strict=True))
_NAME = re.compile(
    rf"\b({'|'.join(_NAMED_RANKS)}|10|[{RANKS}])[ _-](?:of[ _-])?(club|diamond|heart|spade)s?\b",
    re.IGNORECASE | re.ASCII,
)
_SPACED = re.compile(rf"(?<![\w♣♦♥♠])(10|[{RANKS}]) ([♣♦♥♠♧♢♡♤❤])(?! ?\w[♣♦♥♠]|\w)")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
# A colon stays with its word, so that the label "3C:" is no card.
_JOINTS = re.compile(r"(?<=:)|[-–—_/\\.=(){}<>*`·•→#\ufffd]+")
_RUN = re.compile(f"(?:[{RANKS}][{SUITS}])+|(?:[{SUITS}][{RANKS}])+")


def plain(text: str) -> str:
    """Without JSON's or HTML's escapes, a terminal's colours or full-width letters."""
    text = _ESCAPES.sub(lambda found: json.loads(f'"{found[0]}"'), text)
    text = re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]), text)
    text = re.sub(r"\x1b\[[\d;]*[mK]", "", text)
    return unicodedata.normalize("NFKC", re.sub(r"\\[rt]", " ", text).replace("\\n", "|"))


def shorten(text: str) -> str:
    """With "Jack of Diamonds" and "J ♦" as one word each."""
    text = _NAME.sub(lambda name: _NAMED_RANKS.get(name[1].lower(), name[1]) + name[2][0], text)
    # In "♦ J ♦ 2" a suit belongs to the rank after it.
    spaced = _SPACED.search(text)
    if spaced and not re.search("[♣♦♥♠♧♢♡♤❤]\ufe0f? $", text[: spaced.start()]):
        return _SPACED.sub(r"\1\2", text)
    return text


def has_glyphs(text: str) -> bool:
    return text.translate(_GLYPHS) != text


def words_in(text: str) -> list[str]:
    return split_words(_JOINTS.sub(" ", shorten(text)))


def cards_among(text: str) -> bytes:
    return b"".join(map(cards_in, words_in(text)))


@lru_cache
def cards_in(word: str) -> bytes:
    """The card, or the cards run together, that the whole word spells; else none."""
    name = tidy(word.translate(_GLYPHS))
    if not _RUN.fullmatch(name):
        return b""
    return bytes(_CARDS[name[at : at + 2]] for at in range(0, len(name), 2))


def broken_run(word: str) -> str:
    """Where a word that is mostly cards run together goes wrong; else nothing."""
    name = tidy(word.translate(_GLYPHS))
    runs = [run for run in _RUN.findall(name) if len(run) >= 6]
    if len(name) < 20 or 2 * sum(map(len, runs)) <= len(name):
        return ""
    good = _RUN.match(name)
    return name[good.end() if good else 0 :][:2]
