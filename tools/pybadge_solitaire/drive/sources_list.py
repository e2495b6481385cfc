"""The checksums of the source that was linked, by which the board knows an edited file.

A row is a path, `game` or `core`, and a checksum for each kind of line end. A file of rules
then names the games that play by it. A row of a file's name and `stale` disowns a book or the like.
"""

import zlib
from collections.abc import Iterable

from pybadge_solitaire.linker import FOLDER

PATH = FOLDER + "sources.txt"


def listing(sources: dict[str, bytes], games: set[str], ruled: dict[str, list[str]]) -> bytes:
    """`ruled` has, by path, the names of the games whose rules are in that file or import it."""
    rows = []
    for path in sorted(sources):
        code = sources[path].replace(b"\r\n", b"\n")
        unix, windows = zlib.crc32(code), zlib.crc32(code.replace(b"\n", b"\r\n"))
        kind, names = ("game", ruled.get(path, [])) if path in games else ("core", [])
        rows.append([path, kind, str(unix), str(windows), *names])
    return _text(rows)


def with_stale(folder: dict[str, bytes], names: Iterable[str]) -> dict[str, bytes]:
    """The same files, with a list that calls just these stale."""
    rows = [row for row in _rows(folder) if row[1] != "stale"] if PATH in folder else []
    rows += [[name, "stale"] for name in names]
    return folder | {PATH: _text(rows)} if rows or PATH in folder else folder


def _text(rows: list[list[str]]) -> bytes:
    return "".join(" ".join(row) + "\n" for row in rows).encode()


def games(folder: dict[str, bytes]) -> list[str]:
    return [path for path, kind, *_ in _rows(folder) if kind == "game"]


def unlinked(folder: dict[str, bytes], modules: dict[str, bytes]) -> list[str]:
    """The modules that are new or gone since the folder was linked, or changed and not a game's."""
    rows = {path: row for path, *row in _rows(folder) if row[0] != "stale"}
    changed = [
        path
        for path, (kind, *checksums) in rows.items()
        if kind == "core" and str(zlib.crc32(modules.get(path, b""))) not in checksums
    ]
    return sorted(modules.keys() ^ rows.keys()) or changed


def _rows(folder: dict[str, bytes]) -> list[list[str]]:
    return [row.split() for row in folder[PATH].decode().splitlines()]


def edited_rules(drive: dict[str, bytes]) -> list[str]:
    """The files of rules on a drive, in its root or a folder, that are not as they were linked."""
    paths = []
    for home in (path.removesuffix(PATH) for path in drive if path.endswith(PATH)):
        for path, kind, *checksums in _rows({PATH: drive[home + PATH]}):
            code = drive.get(home + path)
            is_rules = kind == "game" and path.startswith("engine/")
            if is_rules and code is not None and str(zlib.crc32(code)) not in checksums:
                paths.append(home + path)
    return paths
