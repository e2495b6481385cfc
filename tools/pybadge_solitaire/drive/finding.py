"""Finds the CIRCUITPY drive, and checks that the board behind it can run the game."""

import ctypes
import re
import sys
from pathlib import Path

import psutil

from pybadge_solitaire.host.errors import UserError

BOARDS = ("pybadge", "pygamer")
_BOOTLOADERS = ("PYBADGEBOOT", "PYGAMERBOOT", "BADGEBOOT")
_USUAL_PLACES = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*")
_FAIL_WITHOUT_A_BOX = 1  # SEM_FAILCRITICALERRORS
_UPGRADE = "install CircuitPython 9.2, or 10.0.3 or later, from circuitpython.org/downloads"


def volumes() -> dict[Path, str]:
    """Mounted drives, with their labels."""
    if sys.platform == "win32":
        windows, labels = ctypes.windll.kernel32, {}
        # CircuitPython 10 also shows an empty card drive, and asking about that raises a box.
        mode = windows.SetErrorMode(_FAIL_WITHOUT_A_BOX)
        try:
            for root in _mounted():
                label = ctypes.create_unicode_buffer(261)
                windows.GetVolumeInformationW(str(root), label, 261, *[None] * 4, 0)
                labels[root] = label.value
        finally:
            windows.SetErrorMode(mode)
        return labels
    usual = [path for place in _USUAL_PLACES for path in Path("/").glob(place)]
    return {path: path.name for path in _mounted() + usual}


def _mounted() -> list[Path]:
    return [Path(part.mountpoint) for part in psutil.disk_partitions()]


def find_drive(given: Path | None) -> Path:
    """The drive that was named, or else the only one attached."""
    drive = given or _only_drive()
    if not drive.is_dir():
        raise UserError(f"{drive} is not a folder: give the path of the CIRCUITPY drive")
    if (drive / "INFO_UF2.TXT").exists() or drive.name in _BOOTLOADERS:
        raise UserError(
            f"{drive} is the bootloader's drive: press reset once to get CIRCUITPY, "
            "or copy CircuitPython's .uf2 file here if the board has none"
        )
    if not (drive / "boot_out.txt").is_file():
        raise UserError(f"{drive} is not a CircuitPython drive: it has no boot_out.txt")
    return drive


def _only_drive() -> Path:
    labels = volumes()
    drives = sorted(
        path for path, label in labels.items() if re.fullmatch(r"CIRCUITPY ?\d*", label)
    )
    if len(drives) > 1:
        names = " and ".join(map(str, drives))
        raise UserError(f"more than one board is attached ({names}): give the path of one")
    drives += [path for path, label in labels.items() if label in _BOOTLOADERS]
    if not drives:
        raise UserError(
            "no CIRCUITPY drive found: switch the board on and plug it in with a data cable, "
            "or give the drive's path"
        )
    return drives[0]


def check_board(drive: Path) -> str:
    """The board and its firmware, in words."""
    report = drive / "boot_out.txt"
    text = report.read_text(encoding="utf-8", errors="replace")
    firmware = re.search(r"CircuitPython ((\d{1,4})\.(\d{1,4})\.(\d{1,4})\S*)", text)
    if not firmware:
        raise UserError(f"{report} names no CircuitPython version: reset the board and try again")
    board = re.search(r"Board ID:\s*(\S+)", text)
    if board and board[1] not in BOARDS:
        raise UserError(
            f"the board {board[1]} is not supported: use a PyBadge, an EdgeBadge or a PyGamer"
        )
    version = tuple(map(int, firmware.group(2, 3, 4)))
    if version < (9, 2) or (10,) <= version < (10, 0, 3):
        raise UserError(f"CircuitPython {firmware[1]} is too old: {_UPGRADE}")
    if not board:
        raise UserError(f"{report} names no board: reset the board and try again")
    return f"{board[1]} with CircuitPython {firmware[1]}"
