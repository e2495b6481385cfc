"""bundle: write the zip for owners with no Python."""

import zipfile
from argparse import Namespace
from pathlib import Path

from engine import VERSION
from pybadge_solitaire.drive import folder
from pybadge_solitaire.drive.bundling import PROJECT, bundle
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.grading.fingerprints import warn_of_stale_files
from pybadge_solitaire.host.errors import UserError


def _is_a_bundle(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return not path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return f"{PROJECT}/README.txt" in archive.namelist()


def run(args: Namespace) -> int:
    home = folder.checked(args.folder)
    warn_of_stale_files()
    files = folder.contents(drive_files(mpy_cross=args.mpy_cross), home)
    out: Path = args.out
    if out.is_dir() or out.suffix.lower() != ".zip":
        out /= f"{PROJECT}-{VERSION}.zip"
    if out.exists() and not _is_a_bundle(out):
        raise UserError(f"{out} exists and is not a bundle: choose another name")
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(bundle(files, home))
    print(f"Wrote {out}")
    return 0
