"""Reads the failures out of what the firmware has printed."""

import re

from solitaire.loop.tracing import source_line

_STATUS_BAR = re.compile(r"\x1b\]0;.*?\x1b\\", re.DOTALL)
_TRACEBACK = r"Traceback \(most recent call last\):\n(?: .*\n)*.+\n"
_SAFE_MODE = r"You are in safe mode because:\n.+\n"
_FAILURE = re.compile(f"{_TRACEBACK}|{_SAFE_MODE}")
FRAME = re.compile(r'File "([^"]+)", line (\d+)(, in \S+)?')


def failures(console: bytes | bytearray) -> list[str]:
    text = _STATUS_BAR.sub("", console.decode(errors="replace")).replace("\r", "")
    return [failure.rstrip() for failure in _FAILURE.findall(text)]


def in_source(traceback: str, lines: bytes) -> str:
    """With the source's files and lines in place of the compiled units', by a drive's map."""

    def translated(frame: re.Match[str]) -> str:
        path, line = source_line(lines.splitlines(), frame[1], int(frame[2]))
        function = frame[3] if path == frame[1] else None  # a unit's may have been renamed
        return f'File "{path.lstrip("/")}", line {line}{function or ""}'

    return FRAME.sub(translated, traceback)
