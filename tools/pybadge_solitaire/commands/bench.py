"""bench: the figures of docs/performance.md. It fails if one is beyond a hard limit."""

import json
import sys
import time
from argparse import Namespace
from pathlib import Path

from engine.game import Game
from pybadge_solitaire.bench.budgets import LEAST, LIMITS, broken_limits, missed_aims
from pybadge_solitaire.bench.measure import measure
from pybadge_solitaire.bench.memory import where_the_bytes_go
from pybadge_solitaire.bench.wasm import GuestError
from pybadge_solitaire.decks import read_decks
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.games.solving import solve
from pybadge_solitaire.host.progress import progress


def run(args: Namespace) -> int:
    if args.bytes:
        rows = where_the_bytes_go()
        table = "\n".join(f"| {words} | {size:,} |" for words, size in rows.items())
        print(json.dumps(rows) if args.json else "| What | Bytes |\n|---|---|\n" + table)
        return 0
    timed = {"solve_seconds": _seconds_a_deck(args.decks)} if args.decks else {}
    try:
        figures = measure(short=args.short) | timed
    except GuestError as error:
        print(f"The program failed on the 32-bit interpreter:\n{error}", file=sys.stderr)
        return 1
    if args.json:
        print(json.dumps(figures))
    else:
        budgets = {name: f"aim: at least {least}" for name, least in LEAST.items()}
        budgets |= {name: f"limit: {most:,}" for name, most in LIMITS.items()}
        for name, value in figures.items():
            print(f"{name:34}{value:>10,}   {budgets.get(name, '')}".rstrip())
    if missed := missed_aims(figures):
        print(f"Aims missed: {', '.join(missed)}", file=sys.stderr)
    if broken := broken_limits(figures):
        print(f"Over a hard limit: {', '.join(broken)}", file=sys.stderr)
    return 1 if broken else 0


def _seconds_a_deck(path: Path) -> float:
    """The one figure by the clock: the mean to settle whether a pyramid clears, on one core."""
    kind = kind_named("pyramid")
    began, count = time.process_time(), 0
    for deck in progress(read_decks(path, kind), "deck"):
        solve(kind, Game(kind.rules, deck=deck), "clear")
        count += 1
    return round((time.process_time() - began) / count, 3)
