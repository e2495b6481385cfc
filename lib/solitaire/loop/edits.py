"""Notices source files that were edited on a drive where the compiled program runs."""

import sys
from binascii import crc32

from solitaire.stale import STALE


def check_edits() -> str:
    """Before any game is loaded. A game's file that has changed then runs as source.

    If it holds rules, the books and the like of the games that play by them are stale.

    Returns the words of a notice about any other changed file, or "".
    """
    try:
        rows = open("sources.txt", "rb")  # noqa: SIM115
    except OSError:  # all that runs is source
        return ""
    ignored, buffer = "", bytearray(512)
    with rows:
        for row in rows:
            path, kind, *rest = str(row, "utf-8").split()
            if kind == "stale":
                _note_stale(path)
                continue
            checksum = 0
            try:
                with open("../../../" + path, "rb") as file:
                    while count := file.readinto(buffer):
                        checksum = crc32(memoryview(buffer)[:count], checksum)
            except OSError:  # --source brings only the games and the engine
                continue
            if str(checksum) not in rest[:2]:
                for name in rest[2:]:
                    _note_stale(name)
                if kind != "game":
                    ignored = path
                elif (plain := "plain/" + path[: -len(".py")]) not in sys.path:
                    sys.path.insert(0, plain)
    return ignored and (
        f"{ignored.replace('/', '/ ')} has changed, but only the games' files run as edited.\n\n"
        "Make the change on a computer, and install with tools/run.py."
    )


def _note_stale(name: str) -> None:
    if STALE + name not in sys.path:
        sys.path.append(STALE + name)
