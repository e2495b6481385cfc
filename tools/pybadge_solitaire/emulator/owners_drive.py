"""Reads an owner's drive, or a folder like one, for the emulator to run a copy of."""

from collections.abc import Iterator
from pathlib import Path

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.emulator.core import QSPI_SIZE
from pybadge_solitaire.host.errors import UserError

_LEFT_BY_WINDOWS = ("system volume information", "$recycle.bin", "thumbs.db", "desktop.ini")
_NOT_IN_NAMES = set('"*:<>?\\|')
_PROGRAMS = ("code.py", "code.txt")


def read_drive(folder: Path) -> Files:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder: give the CIRCUITPY drive, or a copy of it")
    if not any(path.name.lower() in _PROGRAMS for path in folder.iterdir()):
        raise UserError(f"{folder} is not a drive with a program: it has no code.py")
    files: Files = {}
    names, room = set(), QSPI_SIZE
    for path in _visible_files(folder):
        room -= path.stat().st_size
        if room < 0:
            raise UserError(f"{folder} holds more than fits on a PyBadge's drive of 2 MB")
        name = path.relative_to(folder).as_posix()
        if _NOT_IN_NAMES & set(name):
            raise UserError(f"{path} has a name that a board's drive cannot hold: rename it")
        if name.lower() in names:
            raise UserError(f"{path} differs from another file only in case: remove one")
        names.add(name.lower())
        files[name] = path.read_bytes()
    files.pop("boot_out.txt", None)  # another board's: the firmware would pause to write its own
    return files


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.lower() in _LEFT_BY_WINDOWS:
            continue
        if path.is_dir():
            yield from _visible_files(path)
        elif path.is_file():
            yield path
