"""bench: the figures of docs/performance.md. It fails if one is beyond a hard limit."""

import json
import sys
import time
from argparse import Namespace
from pathlib import Path

from engine.game import Game
from pybadge_solitaire.bench.budgets import Figures, broken_limits, budget_of, missed_aims
from pybadge_solitaire.bench.firmware import PRESSES
from pybadge_solitaire.bench.firmware.measure import Report
from pybadge_solitaire.bench.firmware.measure import measure as measure_firmware
from pybadge_solitaire.bench.measure import measure
from pybadge_solitaire.bench.memory import where_the_bytes_go
from pybadge_solitaire.bench.wasm import GuestError
from pybadge_solitaire.decks import read_decks
from pybadge_solitaire.emulator.board import CrashError
from pybadge_solitaire.emulator.twin import PartedError
from pybadge_solitaire.games.kinds import KINDS, kind_named
from pybadge_solitaire.games.solving import solve
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.progress import progress


def run(args: Namespace) -> int:
    _check_options(args)
    if args.bytes:
        rows = where_the_bytes_go()
        table = "\n".join(f"| {words} | {size:,} |" for words, size in rows.items())
        print(json.dumps(rows) if args.json else "| What | Bytes |\n|---|---|\n" + table)
        return 0
    timed = {"solve_seconds": _seconds_a_deck(args.decks)} if args.decks else {}
    try:
        report = _on_firmware(args) if args.firmware else Report(measure(short=args.short))
    except GuestError as error:
        print(f"The program failed on the 32-bit interpreter:\n{error}", file=sys.stderr)
        return 1
    except (CrashError, PartedError) as error:
        print(f"The program failed on the firmware: {error}", file=sys.stderr)
        return 1
    figures = report.figures = _rounded(report.figures) | timed
    print(_as_json(report) if args.json else _as_text(report))
    if missed := missed_aims(figures):
        print(f"Aims missed: {', '.join(missed)}", file=sys.stderr)
    if broken := broken_limits(figures):
        print(f"Over a hard limit: {', '.join(broken)}", file=sys.stderr)
    return 1 if broken else 0


def _check_options(args: Namespace) -> None:
    if args.firmware and (args.short or args.bytes):
        raise UserError(
            "--short and --bytes are of the 32-bit interpreter: with --firmware, use --part"
        )
    if not args.firmware and (args.part or args.game or args.presses):
        raise UserError("--part, --game and --presses need --firmware FILE")


def _on_firmware(args: Namespace) -> Report:
    kinds = [kind_named(name) for name in args.game] or KINDS
    return measure_firmware(args.firmware, args.part, kinds, args.presses or PRESSES)


def _rounded(figures: Figures) -> Figures:
    return {
        name: round(value, 3 if "share" in name or "score" in name else None)
        for name, value in figures.items()
    }


def _as_json(report: Report) -> str:
    games = {name: _rounded(figures) for name, figures in report.games.items()}
    details = {"games": games, "screens": _rounded(report.screens), "profile": report.profile}
    return json.dumps(report.figures | {name: each for name, each in details.items() if each})


def _as_text(report: Report) -> str:
    lines = [f"{name:40}{value:>10,}   {budget_of(name)}" for name, value in report.figures.items()]
    if report.games:
        widths = {game: max(len(game), 6) + 2 for game in report.games}
        lines += ["", " " * 17 + "".join(f"{game:>{widths[game]}}" for game in widths)]
        for name in (
            name for name in report.figures if any(name in each for each in report.games.values())
        ):
            cells = (f"{_cell(report.games[game].get(name)):>{widths[game]}}" for game in widths)
            lines.append(f"{name:17}" + "".join(cells))
    for title, times in (
        ("The longest to open", report.screens),
        ("The firmware's busiest functions", report.profile),
    ):
        if times:
            lines += [
                "",
                f"{title}, in ms:",
                *(f"{name:40}{_cell(ms):>10}" for name, ms in times.items()),
            ]
    if report.games or report.profile:
        lines += ["", "Times are the emulator's: none has been checked against a board."]
    return "\n".join(line.rstrip() for line in lines)


def _cell(milliseconds: float | None) -> str:
    return "-" if milliseconds is None else f"{round(milliseconds):,}"


def _seconds_a_deck(path: Path) -> float:
    """The one figure by the clock: the mean to settle whether a pyramid clears, on one core."""
    kind = kind_named("pyramid")
    began, count = time.process_time(), 0
    for deck in progress(read_decks(path, kind), "deck"):
        solve(kind, Game(kind.rules, deck=deck), "clear")
        count += 1
    return round((time.process_time() - began) / count, 3)
