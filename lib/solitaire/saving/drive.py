"""Takes the drive for writing and opens the save file, which it makes only if it must."""

import gc
import os

import storage
from displayio import Group

from solitaire.device.files import size_of
from solitaire.device.hardware import GOOD_MILLIVOLTS
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.colours import ACCENT, SHADE
from solitaire.drawing.text import BAR_HEIGHT, Text, ink
from solitaire.saving.record import FILE_SIZE, SAVE_FILE, SECTOR, slot_at
from solitaire.saving.saver import Saver
from solitaire.scene import CENTRED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def open_save_file(saver: Saver, now: int, root: Group) -> None:
    """With a warning over the screen, if the file has to be made."""
    display, layers = saver.hardware.display, len(root)

    def warn() -> None:
        warning = Text(0, HEIGHT - BAR_HEIGHT, WIDTH, align=CENTRED, paper=ink(ACCENT, SHADE))
        warning.show("Keep switched on")
        root.append(warning)
        display.refresh()

    try:
        _open(saver, saver.hardware.battery.millivolts(), now, warn)
    finally:
        if len(root) > layers:
            root.pop()
            display.refresh()


def _open(saver: Saver, millivolts: int, now: int, warn: "Callable[[], None]") -> None:
    """Set the saver's file, or report why not. It calls `warn` just before it makes the file."""
    saver.try_drive(now)
    size = size_of(SAVE_FILE)
    is_stump = 0 < size < FILE_SIZE
    try:
        is_fit = size == FILE_SIZE and _in_one_piece()
        must_make = size < FILE_SIZE or (size == FILE_SIZE and not is_fit and _is_blank())
        if trouble := _take_drive(must_make, millivolts):
            saver.report(trouble)
            return
        if must_make:
            if is_stump:
                saver.write_nvm(now)  # it may hold the only record
            warn()
            is_fit = _create(size >= 0)
        if is_fit:
            saver.file = open(SAVE_FILE, "r+b")  # noqa: SIM115
            # The firmware takes its cache only to write over something, so give the save that.
            saver.file.seek(slot_at(saver.next_slot()))
            saver.file.write(bytes(SECTOR))
            saver.report("")
            saver.opener = None
            return
    except OSError as error:
        print("No save file:", error)
    saver.give_up_on_drive()


def _take_drive(must_make: bool, millivolts: int) -> str:
    """Returns why not, if it does not."""
    if must_make and not _room():
        return "Drive full: saves once a minute"
    if must_make and millivolts < GOOD_MILLIVOLTS:
        return "Low power: saves once a minute"
    try:
        storage.remount("/", readonly=False)
    except RuntimeError:  # a cable was pulled without ejecting
        return "Press reset for full saving"
    return ""


def _room() -> int:
    """How many save files would fit."""
    block_size, _, _, free_blocks = os.statvfs("/")[:4]
    return block_size * free_blocks // FILE_SIZE


def _is_blank() -> bool:
    """As a computer made it: nothing is in it, and no board has tried to make it."""
    blank, sector = b"\xff" * SECTOR, bytearray(SECTOR)
    with open(SAVE_FILE, "rb") as file:
        while file.readinto(sector):
            if sector != blank:
                return False
    return True


def _create(exists: bool) -> bool:
    """Returns whether it came out in one piece."""
    blank = b"\xff" * SECTOR
    for _ in range(_room() + exists):
        if exists:  # the drive allocates onwards, so the next attempt starts past these holes
            os.remove(SAVE_FILE)
        with open(SAVE_FILE, "wb") as file:
            file.write(bytes(SECTOR))  # not blank, so that a failure is not risked at every start
            for _ in range(FILE_SIZE // SECTOR - 1):
                file.write(blank)
        os.sync()
        exists = True
        if _in_one_piece():
            return True
    return False


def _in_one_piece() -> bool:
    """In fragments, a slot could share an erase block with another file.

    Opening a file to read allocates 16 bytes for each fragment, so compare with a tiny file. It
    copies the path too, so both paths must fit one 16-byte block.
    """
    return _cost_of_opening(SAVE_FILE) <= _cost_of_opening("../sector.txt")


def _cost_of_opening(path: str) -> int:
    costs = []
    for _ in range(2):  # a collection could spoil one count
        before: int = gc.mem_alloc()  # type: ignore[attr-defined]
        with open(path, "rb"):
            costs.append(gc.mem_alloc() - before)  # type: ignore[attr-defined]
    return int(max(costs))
