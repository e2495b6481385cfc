"""Notices source files that were edited on a drive where the compiled program runs."""

from binascii import crc32

from solitaire.stale import EDITED, STALE


def check_edits() -> str:
    """Before any game is loaded. A game's file that has changed then runs as source.

    If it holds rules, the books and the like of the games that play by them are stale.

    Returns the words of a notice about any other changed file, or "".
    """
    try:
        rows = open("sources.txt", "rb")  # noqa: SIM115
    except OSError:  # all that runs is source
        return ""
    EDITED.clear()
    ignored, buffer = "", memoryview(bytearray(2048))
    with rows:
        for row in rows:
            path, kind, *rest = str(row, "utf-8").split()
            if kind == "stale":
                STALE.add(path)
                continue
            checksum = 0
            try:
                with open("../../../" + path, "rb") as file:
                    while count := file.readinto(buffer):
                        checksum = crc32(buffer[:count], checksum)
            except OSError:  # --source brings only the games and the engine
                continue
            if str(checksum) not in rest[:2]:
                if kind == "game":
                    from solitaire.loop.edited import EditedFile  # only then is it in memory

                    EDITED.append(EditedFile(path, rest[2].split(",")))
                    STALE.update(rest[3:])
                else:
                    ignored = path
    return ignored and (
        f"{ignored.replace('/', '/ ')} has changed, but only the games' files run as edited.\n\n"
        "Make the change on a computer, and install with tools/run.py."
    )
