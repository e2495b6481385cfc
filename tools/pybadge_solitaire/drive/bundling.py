"""The zip for owners with no Python, laid out like Adafruit's project bundles."""

import io
import zipfile

from engine import VERSION
from pybadge_solitaire.drive.contents import Files

PROJECT = "pybadge-solitaire"
_IN_THE_ROOT = "If the drive has a code.py or safemode.py that you want, copy it somewhere safe."
_IN_A_FOLDER = "Have your launcher start /{}code.py. Your own code.py stays as it is."
README = f"""\
pybadge-solitaire {VERSION}: games of patience for the PyBadge, EdgeBadge and PyGamer.
It has not yet been run on a physical board.

1. Plug the board in and switch it on. Open boot_out.txt on its CIRCUITPY drive to see its
   version of CircuitPython: it must be 9.2, or 10.0.3 or later.
2. {{step}}
3. Open the folder here for that version, and drag everything in it onto CIRCUITPY.
   On a Mac, hold Option and choose Merge, or your own {{merged}} folder is replaced.
4. Eject the drive, unplug the board, and press its reset button.
5. Early in your first game the board says "Keep switched on" while it makes its save file.
   Switching off just then can erase the whole drive.

To upgrade, do the same. Your game and statistics are in solitaire.sav, which stays as it is.
"""


def bundle(files: Files, home: str = "") -> bytes:
    step = _IN_A_FOLDER.format(home) if home else _IN_THE_ROOT
    readme = README.format(step=step, merged=home.partition("/")[0] or "lib")
    entries = {"README.txt": readme.encode()}
    for version in ("9.x", "10.x"):
        entries |= {f"CircuitPython {version}/{home}{path}": data for path, data in files.items()}
    return zipped({f"{PROJECT}/{path}": data for path, data in entries.items()})


def zipped(files: Files, compressed: bool = True) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path)  # undated, so the same on every run
            entry.external_attr = 0o644 << 16
            archive.writestr(
                entry, data, zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED
            )
    return buffer.getvalue()
