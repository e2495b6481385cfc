"""Takes the drive for writing and opens the save file, creating it the first time."""

import gc
import os

import storage

from solitaire.device.files import size_of
from solitaire.device.hardware import GOOD_MILLIVOLTS
from solitaire.saving.record import FILE_SIZE, SAVE_FILE, SECTOR, slot_at
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def open_save_file(saver: Saver, millivolts: int, now: int) -> "Iterator[None]":
    """Set the saver's file, or report why not. It yields just before it makes the file."""
    saver.try_drive(now)
    size = size_of(SAVE_FILE)
    if size < FILE_SIZE:  # missing, or cut short as it was being made
        if not _room():
            saver.report("Drive full: saves once a minute")
            return
        if millivolts < GOOD_MILLIVOLTS:
            saver.report("Low power: saves once a minute")
            return
    try:
        storage.remount("/", readonly=False)
    except RuntimeError:  # a cable was pulled without ejecting
        saver.report("Press reset for full saving")
        return
    try:
        if size < FILE_SIZE:
            if size > 0:
                saver.write_nvm(now)  # the stump may hold the only record
            yield
            _create(size >= 0)
        if size_of(SAVE_FILE) == FILE_SIZE and _in_one_piece():
            saver.file = open(SAVE_FILE, "r+b")  # noqa: SIM115
            # The firmware takes its cache only to write over something, so give the save that.
            saver.file.seek(slot_at(saver.next_slot()))
            saver.file.write(bytes(SECTOR))
            saver.report("")
            return
    except OSError as error:
        print("No save file:", error)
    saver.give_up_on_drive()


def _room() -> int:
    """How many save files would fit."""
    block_size, _, _, free_blocks = os.statvfs("/")[:4]
    return block_size * free_blocks // FILE_SIZE


def _create(exists: bool) -> None:
    blank = b"\xff" * SECTOR
    for _ in range(_room()):
        if exists:  # the drive allocates onwards, so the next attempt starts past these holes
            os.remove(SAVE_FILE)
        with open(SAVE_FILE, "wb") as file:
            for _ in range(FILE_SIZE // SECTOR):
                file.write(blank)
        os.sync()
        exists = True
        if _in_one_piece():
            break


def _in_one_piece() -> bool:
    """In fragments, a slot could share an erase block with another file.

    Opening a file to read allocates 16 bytes for each fragment, so compare with a tiny file. It
    copies the path too, so both paths must fit one 16-byte block.
    """
    gc.collect()
    return _cost_of_opening(SAVE_FILE) <= _cost_of_opening("../sector.txt")


def _cost_of_opening(path: str) -> int:
    before: int = gc.mem_alloc()  # type: ignore[attr-defined]
    with open(path, "rb"):
        return gc.mem_alloc() - before  # type: ignore[attr-defined, no-any-return]
