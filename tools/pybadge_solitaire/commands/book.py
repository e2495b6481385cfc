"""book: rebuild a game's book of winnable deals."""

import functools
import sys
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor

from engine.verdicts import WINNABLE
from pybadge_solitaire.games import Kind, kind_named
from pybadge_solitaire.paths import checkout
from pybadge_solitaire.progress import progress
from pybadge_solitaire.solving import board_search
from solitaire.books import BOOK_DEALS


def book_byte(kind: Kind, index: int) -> int:
    """Eight deals, the first in the lowest bit: those that the first hint proves winnable."""
    deals = range(index * 8 + 1, index * 8 + 9)
    return sum((board_search(kind, deal).verdict == WINNABLE) << (deal - 1) % 8 for deal in deals)


def run(args: Namespace) -> int:
    kind = kind_named(args.game)
    path = checkout() / "lib/solitaire/games" / f"{kind.stem}.book"
    pool = ProcessPoolExecutor()
    try:
        found = pool.map(functools.partial(book_byte, kind), range(BOOK_DEALS // 8))
        book = bytes(progress(found, "byte", BOOK_DEALS // 8))
    finally:
        pool.shutdown(cancel_futures=True)
    path.write_bytes(book)
    count = sum(byte.bit_count() for byte in book)
    print(f"{path}: {count} of {BOOK_DEALS} deals", file=sys.stderr)
    return 0
