"""book: rebuild a game's book of winnable deals, and their grades."""

import functools
import sys
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor

from engine.verdicts import WINNABLE
from pybadge_solitaire.games.kinds import Kind, kind_named
from pybadge_solitaire.games.solving import board_search
from pybadge_solitaire.grading.book_file import pack
from pybadge_solitaire.grading.ease import Ease, ease, fresh_win_rate, graded
from pybadge_solitaire.host.paths import checkout
from pybadge_solitaire.host.progress import progress
from pybadge_solitaire.host.writing import write_together
from solitaire.books import BOOK_DEALS
from solitaire.words import GRADES

FRESH_GAMES = 5000  # of each grade


def _entry(kind: Kind, deal: int) -> Ease | None:
    """A deal's ease, if the first hint proves it winnable."""
    return ease(kind, deal) if board_search(kind, deal).verdict == WINNABLE else None


def run(args: Namespace) -> int:
    kind = kind_named(args.game)
    path = checkout() / "lib/solitaire/games" / f"{kind.stem}.book"
    pool = ProcessPoolExecutor()
    try:
        found = pool.map(functools.partial(_entry, kind), range(1, BOOK_DEALS + 1), chunksize=8)
        entries = enumerate(progress(found, "deal", BOOK_DEALS), 1)
        grades = graded({deal: entry for deal, entry in entries if entry is not None})
    finally:
        pool.shutdown(cancel_futures=True)
    write_together({path: pack(grades)})
    print(f"{path}: {len(grades)} of {BOOK_DEALS} deals", file=sys.stderr)
    for grade, name in enumerate(GRADES[1:], 1):
        deals = sorted(deal for deal in grades if grades[deal] == grade)
        if deals:
            rate = fresh_win_rate(kind, deals, FRESH_GAMES)
            print(f"{name}: {len(deals)} deals, {rate:.1%} won on fresh seeds", file=sys.stderr)
    return 0
