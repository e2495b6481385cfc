"""Chooses deals: at random, or from a game's book."""

import os

from engine.cards import LAST_DEAL
from solitaire.books import BOOK_DEALS, first_in_book


def random_deal(last: int = LAST_DEAL) -> int:
    return (int.from_bytes(os.urandom(4), "big") >> 2) % last + 1


def winnable_deal(kind: int) -> int:
    """A deal from the book, or 0 if the game has none."""
    return first_in_book(kind, (random_deal(BOOK_DEALS) for _ in range(300)))
