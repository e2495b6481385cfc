"""The checksums of the source that was linked, by which the board knows an edited file.

A row is a path, `game` or `core`, and a checksum for each kind of line end.
"""

import zlib

from pybadge_solitaire.linker import FOLDER

PATH = FOLDER + "sources.txt"


def listing(sources: dict[str, bytes], games: set[str]) -> bytes:
    rows = []
    for path in sorted(sources):
        code = sources[path].replace(b"\r\n", b"\n")
        unix, windows = zlib.crc32(code), zlib.crc32(code.replace(b"\n", b"\r\n"))
        rows.append(f"{path} {'game' if path in games else 'core'} {unix} {windows}\n")
    return "".join(rows).encode()


def games(folder: dict[str, bytes]) -> list[str]:
    return [path for path, kind, *_ in _rows(folder) if kind == "game"]


def changed_core(folder: dict[str, bytes], sources: dict[str, bytes]) -> list[str]:
    """The files that differ from those that the folder was linked from, but for the games'."""
    return [
        path
        for path, kind, *checksums in _rows(folder)
        if kind == "core" and str(zlib.crc32(sources.get(path, b""))) not in checksums
    ]


def _rows(folder: dict[str, bytes]) -> list[list[str]]:
    return [row.split() for row in folder[PATH].decode().splitlines()]
