"""Gives a state folder to one simulator at a time.

The lock is the operating system's, so it ends with the process, however that ends. It leaves no
file behind, and does not hinder a reader.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pybadge_solitaire.host.errors import UserError

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "lock", os.O_RDWR | os.O_CREAT | os.O_TEMPORARY)

    def _take(handle: int, folder: Path) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _take(handle: int, folder: Path) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:  # a file system with no locks is no reason not to play
            return True
        # The last holder may have removed the folder since it was opened.
        return os.path.samestat(os.fstat(handle), folder.stat())


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the folder. One that had to be made is removed again if nothing was stored in it."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is not a folder")
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    handle = _open(folder)
    if not _take(handle, folder):
        os.close(handle)
        raise UserError(
            f"another simulator is using {folder}: close it, or name another folder with --state"
        )
    try:
        yield
    finally:
        _remove_empty(made)  # while no one else can have it
        os.close(handle)
        if sys.platform == "win32":  # where the lock's file has only now gone
            _remove_empty(made)


def _remove_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
