"""Finds the source file and line of an error, though the compiled build has merged the files."""

import traceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def source_line(rows: "Iterable[bytes]", unit: str, line: int) -> "tuple[str, int]":
    """By the rows of lines.txt. A file that was not merged keeps its name and its line."""
    start = unit.encode() + b" "
    for row in rows:
        if row.startswith(start):
            _, first, path, places = str(row, "utf-8").split(" ", 3)
            if 0 <= line - int(first) <= places.count(" "):
                return path, int(places.split()[line - int(first)])
    return unit, line


def where(error: Exception) -> str:
    """Where it was raised, as "engine/game.py, line 12", or "" if the board cannot tell.

    A file that ran as source has a full path. It comes first, as the mistake is likely there.
    """
    try:
        text = "".join(traceback.format_exception(error))
        frame = '  File "/' if '  File "/' in text else '  File "'
        unit, _, rest = text.rpartition(frame)[2].partition('", line ')
        line = int(rest.split()[0].rstrip(","))
        try:
            with open("lines.txt", "rb") as rows:
                unit, line = source_line(rows, unit, line)
        except OSError:  # all that runs is source
            pass
    except Exception:  # there is no traceback, or no memory: the error itself matters more
        return ""
    return f"{unit}, line {line}"
