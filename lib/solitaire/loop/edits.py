"""Notices source files that were edited on a drive where the compiled program runs."""

import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator


def check_edits() -> "Generator[None, None, str]":
    """Before any game is loaded. A game's file that has changed then runs as source.

    Returns the words of a notice about any other changed file, or "".
    """
    try:
        rows = open("sources.txt", "rb")  # noqa: SIM115
    except OSError:  # all that runs is source
        return ""
    ignored, buffer = "", bytearray(512)
    with rows:
        for row in rows:
            path, kind, *checksums = str(row, "utf-8").split()
            checksum = 0
            try:
                with open("../../../" + path, "rb") as file:
                    while count := file.readinto(buffer):
                        checksum = crc32(memoryview(buffer)[:count], checksum)
            except OSError:  # --source brings only the games and the engine
                continue
            if str(checksum) not in checksums:
                if kind != "game":
                    ignored = path
                elif (plain := "plain/" + path[: -len(".py")]) not in sys.path:
                    sys.path.insert(0, plain)
            yield
    return ignored and (
        f"{ignored.replace('/', '/ ')} has changed, but only the games' files run as edited.\n\n"
        "Make the change on a computer, and install with tools/run.py."
    )
