"""Cards and decks as text."""

import re
from collections import Counter

from engine.cards import PACK, card_of, rank, suit

RANKS = "A23456789TJQK"
SUITS = "CDHS"

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", SUITS * 2 + "H", "\ufe0e\ufe0f\ufeff\u200b\"'[]“”‘’")
_CARD = re.compile(f"[{RANKS}][{SUITS}]")


def card_name(card: int) -> str:
    return RANKS[rank(card)] + SUITS[suit(card)]


def tidy(word: str) -> str:
    """In capitals, with T for ten and letters for suits."""
    return word.translate(_SYMBOLS).upper().replace("10", "T")


def parse_card(word: str) -> int | None:
    name = tidy(word)
    return card_of(RANKS.index(name[0]), SUITS.index(name[1])) if _CARD.fullmatch(name) else None


def split_words(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;|]+", text) if word.translate(_SYMBOLS)]


def faults(cards: bytes, pack: bytes) -> str:
    """Why these cards are no deck of that pack; else nothing."""
    counts, due = Counter(cards), Counter(sorted(pack))
    wrong = []
    for fault, found in (
        ("doubled" if len(pack) == PACK else "extra", list(counts - due)),
        ("missing", list(due - counts)),
    ):
        if found:
            more = f" and {len(found) - 6} more" if len(found) > 6 else ""
            verb = "is" if len(found) == 1 else "are"
            wrong.append(f"{' '.join(map(card_name, found[:6]))}{more} {verb} {fault}")
    return f"the deck has {len(cards)} cards: {'; '.join(wrong)}" if wrong else ""
