"""Makes an image of the CIRCUITPY drive, and reads one back, with mtools."""

import functools
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pybadge_solitaire.drive.contents import Files, write_files
from pybadge_solitaire.emulator.board import Board
from pybadge_solitaire.emulator.core import seek
from pybadge_solitaire.emulator.firmware import Firmware
from pybadge_solitaire.host.errors import UserError

_FORMATTING_MS = 6000
_STATUS_BAR = b"\x1b]0;"  # every firmware prints this as it starts, whatever its language


@functools.cache
def new_drive(firmware: Firmware) -> bytes:
    """As the firmware formats a blank flash. It takes the place of any board in this process.

    The run also shows where the firmware prints, so that later boards have a console.
    """
    board = Board(firmware)
    printer = seek(_STATUS_BAR)
    board.switch_on()
    board.run(_FORMATTING_MS)
    firmware.console_at = printer.value
    return bytes(board.flash)


def with_files(image: bytes, files: Files) -> bytes:
    """The image, once a computer has copied these onto it."""
    with _on_disk(image) as (path, folder):
        write_files(files, folder)
        _mcopy(path, *map(str, sorted(folder.iterdir())), "::")
        return path.read_bytes()


def files_in(image: bytes) -> Files:
    with _on_disk(image) as (path, folder):
        _mcopy(path, "::*", str(folder))
        found = (each for each in folder.rglob("*") if each.is_file())
        return {each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


def file_in(image: bytes, name: str) -> bytes | None:
    with _on_disk(image) as (path, folder):
        try:
            _mcopy(path, f"::{name}", str(folder / name))
        except UserError:
            return None
        return (folder / name).read_bytes()


def board_with(firmware: Firmware, files: Files, seed: int = 1) -> Board:
    """A new board, not yet switched on."""
    return Board(firmware, with_files(new_drive(firmware), files), seed)


@contextmanager
def _on_disk(image: bytes) -> Iterator[tuple[Path, Path]]:
    """The image as a file, and an empty folder."""
    with tempfile.TemporaryDirectory() as scratch:
        path, folder = Path(scratch, "drive.img"), Path(scratch, "files")
        path.write_bytes(image)
        folder.mkdir()
        yield path, folder


def _mcopy(image: Path, *paths: str) -> None:
    command = ["mcopy", "-s", "-Q", "-D", "o", "-i", str(image), *paths]
    result = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if result.returncode:
        raise UserError(f"mcopy failed on the emulator's 2 MB drive: {result.stderr.strip()}")
