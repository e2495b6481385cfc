"""build: write what goes on the drive to a folder."""

from argparse import Namespace

from pybadge_solitaire.drive import manifest
from pybadge_solitaire.drive.contents import drive_files, write_files
from pybadge_solitaire.host.errors import UserError


def run(args: Namespace) -> int:
    out = args.out
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is not a folder")
    if (out / "boot_out.txt").exists():
        raise UserError(f"{out} is a board's drive: use install, which keeps the files there")
    files = drive_files(args.source, args.mpy_cross)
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
        (out / path).unlink()
    write_files(files, out)
    print(f"Wrote {len(files)} files ({sum(map(len, files.values())) // 1024} KB) to {out}")
    return 0
