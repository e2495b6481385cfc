"""The checksums of the source that was linked, by which the board knows an edited file.

A row is a path, `game` or `core`, and a checksum for each kind of line end. A game's file follows
those that it imports, and its row goes on with its unit and the units that need it, joined by
commas, and then the games that play by it. A row of a file's name and `stale` disowns a book.
"""

import zlib
from collections.abc import Iterable

from pybadge_solitaire.linker import FOLDER
from pybadge_solitaire.linker.units import Layout

PATH = FOLDER + "sources.txt"


def listing(sources: dict[str, bytes], layout: Layout, ruled: dict[str, list[str]]) -> bytes:
    """`ruled` has, by path, the names of the games whose rules are in that file or import it."""
    rows = []
    for module in layout.program.in_order():
        code = sources[module.path].replace(b"\r\n", b"\n")
        checksums = [str(zlib.crc32(each)) for each in (code, code.replace(b"\n", b"\r\n"))]
        if module in layout.program.games:
            users = ",".join(unit.name for unit in layout.users(layout.unit_of[module]))
            rows.append([module.path, "game", *checksums, users, *ruled.get(module.path, [])])
        else:
            rows.append([module.path, "core", *checksums])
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
