"""book: rebuild a game's book of graded deals, its verdicts, or the rounds' best lines."""

import functools
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

from engine.game import Game
from engine.games import SCORED
from engine.verdicts import UNKNOWN, WINNABLE
from pybadge_solitaire.games.best_line import best_line
from pybadge_solitaire.games.kinds import KINDS, Kind, kind_named
from pybadge_solitaire.games.solving import board_search, solve
from pybadge_solitaire.grading import lines_file, verdicts_file
from pybadge_solitaire.grading.book_file import pack
from pybadge_solitaire.grading.ease import Ease, ease, fresh_win_rate, graded
from pybadge_solitaire.grading.fingerprints import record_with, stale_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.paths import checkout
from pybadge_solitaire.host.progress import progress
from pybadge_solitaire.host.writing import write_together
from solitaire.books import BOOK_DEALS
from solitaire.words import GRADES

FRESH_GAMES = 5000  # of each grade
FEWEST_WINS = 1000  # in a book with no grades: with fewer, deals would soon come round again

Job = TypeVar("Job")
Result = TypeVar("Result")


def run(args: Namespace) -> int:
    kind = kind_named(args.game)
    if args.verdicts:
        _write_verdicts(kind)
    elif args.no_grades:
        _write_wins(kind)
    elif args.lines:
        _write_lines(kind)
    else:
        _write_book(kind)
    return 0


def _path(kind: Kind, suffix: str) -> Path:
    return checkout() / "lib/solitaire/games" / f"{kind.stem}.{suffix}"


def _write(kind: Kind, path: Path, data: bytes) -> None:
    write_together({path: data} | record_with(path, kind))


def _on_every_core(work: Callable[[Job], Result], deals: Sequence[Job]) -> list[Result]:
    pool = ProcessPoolExecutor()
    try:
        return list(progress(pool.map(work, deals, chunksize=8), "deal", len(deals)))
    finally:
        pool.shutdown(cancel_futures=True)


def _first_hint_wins(kind: Kind, deal: int) -> bool:
    return board_search(kind, deal).verdict == WINNABLE


def _entry(kind: Kind, deal: int) -> Ease | None:
    return ease(kind, deal) if _first_hint_wins(kind, deal) else None


def _write_wins(kind: Kind) -> None:
    path, graded_book = _path(kind, "wins"), _path(kind, "book")
    if graded_book.exists():
        raise UserError(f"{graded_book} would be read first: delete it, or leave out --no-grades")
    found = _on_every_core(functools.partial(_first_hint_wins, kind), range(1, BOOK_DEALS + 1))
    if sum(found) < FEWEST_WINS:
        raise UserError(f"a first hint wins only {sum(found)} deals, which is too few for a book")
    _write(kind, path, pack({deal: won for deal, won in enumerate(found, 1) if won}, 1))
    print(f"{path}: {sum(found)} of {BOOK_DEALS} deals", file=sys.stderr)


def _write_book(kind: Kind) -> None:
    path = _path(kind, "book")
    entries = _on_every_core(functools.partial(_entry, kind), range(1, BOOK_DEALS + 1))
    grades = graded({deal: entry for deal, entry in enumerate(entries, 1) if entry is not None})
    _write(kind, path, pack(grades))
    print(f"{path}: {len(grades)} of {BOOK_DEALS} deals", file=sys.stderr)
    for grade, name in enumerate(GRADES[1:], 1):
        deals = sorted(deal for deal in grades if grades[deal] == grade)
        if deals:
            rate = fresh_win_rate(kind, deals, FRESH_GAMES)
            print(f"{name}: {len(deals)} deals, {rate:.1%} won on fresh seeds", file=sys.stderr)


def _can_be_won(kind: Kind, deal: int) -> bool:
    verdict = solve(kind, Game(kind.rules, deal)).verdict
    if verdict == UNKNOWN:  # a clear bit would call it lost
        raise UserError(f"the solver cannot settle deal {deal} of {kind.name}")
    return verdict == WINNABLE


def _write_verdicts(kind: Kind) -> None:
    if kind.name not in verdicts_file.SETTLED:
        games = ", ".join(verdicts_file.SETTLED)
        raise UserError(f"--verdicts needs a game whose every deal can be settled: {games}")
    path = _path(kind, "verdicts")
    found = _on_every_core(functools.partial(_can_be_won, kind), range(1, BOOK_DEALS + 1))
    _write(kind, path, verdicts_file.pack(deal for deal, won in enumerate(found, 1) if won))
    print(f"{path}: {sum(found)} of {BOOK_DEALS} deals can be won", file=sys.stderr)


def _line(field: tuple[int, int]) -> bytes:
    deal, best = field
    line = best_line(deal, best)
    if not 0 < len(line) <= lines_file.MOST_MOVES:
        raise UserError(
            f"no line of up to {lines_file.MOST_MOVES} moves wins {best} on deal {deal}"
        )
    return line


def _round_deals(path: Path) -> list[tuple[int, int]]:
    """Each deal with its best score."""
    try:
        fields = [field.split(b":") for field in path.read_bytes().split()]
        if fields:
            return [(int(deal), int(best)) for deal, best in fields]
    except (OSError, ValueError):
        pass
    raise UserError(f"{path} is missing or damaged")


def _write_lines(kind: Kind) -> None:
    if kind.index != SCORED:
        raise UserError(f"--lines needs the game that has rounds: {KINDS[SCORED].name}")
    if f"{kind.stem}.rounds" in stale_files():
        raise UserError("the rounds were made for other rules, so they have no best lines")
    path = _path(kind, "lines")
    lines = _on_every_core(_line, _round_deals(_path(kind, "rounds")))
    _write(kind, path, lines_file.pack(lines))
    lengths = [len(line) for line in lines]
    print(f"{path}: {len(lines)} lines of {min(lengths)} to {max(lengths)} moves", file=sys.stderr)
