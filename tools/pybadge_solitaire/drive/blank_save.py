"""The blank save file. If the board had to make it, a power cut just then could cost the drive."""

from pathlib import Path

from pybadge_solitaire.drive.contents import ENTRY_POINTS
from pybadge_solitaire.drive.plan import Change, Plan
from pybadge_solitaire.drive.save_names import SAVE_NAME
from solitaire.saving.record import FILE_SIZE

BLANK = b"\xff" * FILE_SIZE
_IN_EVERY_COPY = "lib/solitaire/sector.txt"


def is_blank(save: Path) -> bool:
    return save.is_file() and save.stat().st_size == FILE_SIZE and save.read_bytes() == BLANK


def add_if_missing(plan: Plan, drive: Path, home: str) -> None:
    """Late, so that the other files have filled the drive's holes and it lies in one piece."""
    if not (drive / SAVE_NAME).exists():
        plan.changes.append(Change("write", SAVE_NAME, BLANK))
        plan.changes.sort(key=lambda change: change.path == home + ENTRY_POINTS[0])  # still last


def remove_if_unused(plan: Plan, drive: Path, home: str) -> None:
    """Every copy of the game on a drive shares it, so it goes with the last."""
    other_copies = set(drive.rglob(_IN_EVERY_COPY)) - {drive / home / _IN_EVERY_COPY}
    if is_blank(drive / SAVE_NAME) and not other_copies:
        plan.changes.append(Change("remove", SAVE_NAME))
