"""The memory that a game keeps, compiled, on the 32-bit interpreter."""

from pybadge_solitaire.bench.budgets import RESIDENT_LIMIT
from pybadge_solitaire.bench.soak import soak
from pybadge_solitaire.checks.problem import require
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.games.kinds import Kind


def check_memory(kind: Kind) -> str:
    used = soak(drive_files(), games=2, kinds=[kind]).resident_bytes
    words = f"{used:,} bytes resident, against a limit of {RESIDENT_LIMIT:,}"
    require(used <= RESIDENT_LIMIT, words)
    return words
