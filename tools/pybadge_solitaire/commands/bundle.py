"""bundle: a zip, laid out like Adafruit's project bundles, for owners with no Python."""

import zipfile
from argparse import Namespace
from pathlib import Path

from engine import VERSION
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.errors import UserError

PROJECT = "pybadge-solitaire"
README = f"""\
pybadge-solitaire {VERSION}: seven games of patience for the PyBadge, EdgeBadge and PyGamer.
It has not yet been run on a physical board.

1. Plug the board in and switch it on. Open boot_out.txt on its CIRCUITPY drive to see its
   version of CircuitPython: it must be 9.2, or 10.0.3 or later.
2. If the drive has a code.py or safemode.py that you want, copy it somewhere safe.
3. Open the folder here for that version, and drag everything in it onto CIRCUITPY.
   On a Mac, hold Option and choose Merge, or your own lib folder is replaced.
4. Eject the drive, unplug the board, and press its reset button.

To upgrade, do the same. Your game and statistics are in solitaire.sav, which stays as it is.
"""


def _is_a_bundle(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return not path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return f"{PROJECT}/README.txt" in archive.namelist()


def run(args: Namespace) -> int:
    files = drive_files(mpy_cross=args.mpy_cross)
    out: Path = args.out
    if out.is_dir() or out.suffix.lower() != ".zip":
        out /= f"{PROJECT}-{VERSION}.zip"
    entries = {"README.txt": README.encode()}
    for version in ("9.x", "10.x"):
        entries |= {f"CircuitPython {version}/{path}": data for path, data in files.items()}
    if out.exists() and not _is_a_bundle(out):
        raise UserError(f"{out} exists and is not a bundle: choose another name")
    out.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(out, "w") as archive:
        for path, data in entries.items():
            entry = zipfile.ZipInfo(f"{PROJECT}/{path}")  # undated, so the same on every run
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    print(f"Wrote {out}")
    return 0
