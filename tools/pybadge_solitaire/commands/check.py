"""check: one game's code, rules, table, text and memory. It stops at the first that fails."""

import traceback
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from pybadge_solitaire.bench.wasm import GuestError
from pybadge_solitaire.checks.board_python import lacking
from pybadge_solitaire.checks.memory import check_memory
from pybadge_solitaire.checks.problem import ProblemError, require
from pybadge_solitaire.checks.rules import check_rules
from pybadge_solitaire.checks.table import check_pages, check_table
from pybadge_solitaire.drive.contents import drive_files, source_files
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.grading.fingerprints import warn_of_stale_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.paths import BOARD_ROOT
from pybadge_solitaire.sim.machine import BoardCrashError


def run(args: Namespace) -> int:
    kind = kind_named(args.game)
    checks: dict[str, Callable[[], str]] = {
        "Python": _check_python,
        "Rules": lambda: check_rules(kind),
        "Table": lambda: check_table(kind, drive_files(source=True)),
        "Text": lambda: check_pages(kind, drive_files(source=True)),
        "Memory": lambda: check_memory(kind),
    }
    for name, check in checks.items():
        try:
            print(f"{name}: ok, {check()}", flush=True)
        except Exception as error:  # the game's own code may raise anything
            print(f"{name}: FAILED\n{_explained(error)}")
            return 1
    warn_of_stale_files()
    return 0


def _check_python() -> str:
    found = lacking(source_files())
    require(not found, "\n".join(found))
    return "nothing found that the board lacks"


def _explained(error: Exception) -> str:
    if isinstance(error, ProblemError | UserError | BoardCrashError | GuestError):
        return str(error)
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        path = Path(frame.filename)
        if path.is_relative_to(BOARD_ROOT):
            place = f"{path.relative_to(BOARD_ROOT).as_posix()}, line {frame.lineno}: "
    return f"{place}{type(error).__name__}: {error}"
