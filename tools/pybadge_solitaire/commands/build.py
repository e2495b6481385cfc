"""build: write what goes on the drive to a folder."""

import sys
from argparse import Namespace

from pybadge_solitaire.drive import folder, manifest
from pybadge_solitaire.drive.applying import remove
from pybadge_solitaire.drive.contents import (
    LIBRARIES,
    Files,
    drive_files,
    editable_files,
    write_files,
)
from pybadge_solitaire.grading.fingerprints import warn_of_stale_files
from pybadge_solitaire.host.errors import UserError


def chosen_files(args: Namespace) -> Files:
    warn_of_stale_files()
    if not args.source:
        return drive_files(mpy_cross=args.mpy_cross)
    files = editable_files(args.mpy_cross)
    if any(path.startswith(LIBRARIES) and path.endswith(".py") for path in files):
        print(
            "Warning: with no compiler, Adafruit's libraries go as source, so pages are slow."
            f" If you can, delete {LIBRARIES}* and copy them from Adafruit's bundle into lib.",
            file=sys.stderr,
        )
    return files


def run(args: Namespace) -> int:
    out, home = args.out, folder.checked(args.folder)
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is not a folder")
    if (out / "boot_out.txt").exists():
        raise UserError(f"{out} is a board's drive: use install, which keeps the files there")
    folder.check_no_file_in_the_way(out, home)
    out, files = out / home, folder.contents(chosen_files(args), home)
    # An earlier build is replaced, but nothing else is ever overwritten.
    earlier = {manifest.PATH} | {
        path
        for path, checksums in manifest.read(out).items()
        if (out / path).is_file() and manifest.checksum((out / path).read_bytes()) in checksums
    }
    for path, data in files.items():
        if path not in earlier and (out / path).exists() and (out / path).read_bytes() != data:
            raise UserError(f"{out / path} is not from a build: move it, or choose another folder")
    for path in earlier - set(files):
        remove(out, path)
    write_files(files, out)
    print(f"Wrote {len(files)} files ({sum(map(len, files.values())) // 1024} KB) to {out}")
    return 0
