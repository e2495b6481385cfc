"""Carries out a plan: whole files or nothing, each read back."""

import errno
import os
import shutil
import sys
from pathlib import Path

from pybadge_solitaire.drive.plan import PARTIAL, Change, Plan
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.progress import progress

_CLUSTER = 1024


def _read_only(drive: Path) -> UserError:
    advice = "press the board's reset button with the cable in"
    for script in (drive / "boot.py", drive / "boot.txt"):
        if script.is_file():
            way_out = (
                "start in safe mode (press reset, and again while the light blinks yellow), "
                f"rename {script.name} and press reset"
            )
            if b"remount" in script.read_bytes():
                advice = f"its {script.name} locks it at every reset, so {way_out}"
            else:  # it may still do so, through a module that it imports
                advice += f"; if {script.name} locks it again, {way_out}"
            break
    return UserError(f"{drive} is read-only: {advice}, then try again")


def check_room(drive: Path, plan: Plan) -> None:
    """Refuse before the first write."""
    if not plan.changes:
        return
    # The mode bits too, since access() says yes to root whatever they are.
    if not os.access(drive, os.W_OK) or not drive.stat().st_mode & 0o222:
        raise _read_only(drive)

    def clusters(size: int) -> int:
        return -(-size // _CLUSTER) * _CLUSTER

    growth = most = 0
    for change in plan.changes:
        file = drive / change.path
        growth += clusters(len(change.data or b""))
        most = max(most, growth)  # a new file is written before the old one goes
        growth -= clusters(file.stat().st_size) if file.is_file() else 0
    folders = {(drive / change.path).parent for change in plan.changes if change.data}
    needed = most + 2 * _CLUSTER * sum(not path.exists() for path in folders)
    free = shutil.disk_usage(drive).free
    if needed > free:
        short = -((free - needed) // 1024)
        raise UserError(f"{drive} is too full: free {short} KB more (and empty its trash)")


def apply(drive: Path, plan: Plan, home: str = "") -> None:
    for change in progress(plan.changes, "file"):
        try:
            _apply(drive, change, home)
        except OSError as error:
            if error.errno in (errno.EROFS, errno.EACCES):
                raise _read_only(drive) from None
            if error.errno == errno.ENOSPC:
                raise UserError(f"{drive} is full: free some space, then run this again") from None
            raise UserError(
                f"could not {change.verb} {drive / change.path} ({error.strerror}): "
                "check the cable, then run this again"
            ) from None
    if plan.changes and hasattr(os, "sync"):
        os.sync()


def remove(drive: Path, path: str, home: str = "") -> None:
    """With the folders that this empties: circup takes even an empty one for a library."""
    (drive / path).unlink(missing_ok=True)
    for folder in (drive / path).parents:
        if folder in (drive, drive / "lib", (drive / home).parent) or any(folder.iterdir()):
            break
        folder.rmdir()


def _apply(drive: Path, change: Change, home: str) -> None:
    target, partial = drive / change.path, drive / home / PARTIAL
    if change.origin:
        target.parent.mkdir(parents=True, exist_ok=True)
        (drive / change.origin).replace(target)
    if change.data is None:
        remove(drive, change.origin or change.path, home)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with partial.open("wb") as file:  # bytes only: no metadata for macOS to put in ._ files
            file.write(change.data)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "linux":  # so that reading it back asks the board
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if partial.read_bytes() != change.data:
            raise UserError(
                f"{target} did not read back as written: reset the board, run this again"
            )
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
