"""The lines of a text file, whatever its encoding and line ends."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from pybadge_solitaire.host.errors import UserError

LONGEST_LINE = 64 * 1024
STANDARD_INPUT = Path("-")


def text_lines(path: Path, name: str) -> Iterator[str]:
    piped = path == STANDARD_INPUT
    if piped and sys.stdin is None:
        raise UserError("standard input is closed")
    with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as raw:
        text = io.TextIOWrapper(raw, _encoding(raw.peek(4)[:4]), errors="replace")
        number = 0
        while line := text.readline(LONGEST_LINE + 2):
            number += 1
            if "\0" in line:
                raise UserError(f"{name} is not a text file: line {number} holds binary data")
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise UserError(f"{name}, line {number}: longer than 64 KB: put one deck on a line")
            yield line.replace("\x1a", "")


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:2] == b"\0" and start[:1] != b"\0":
        return "utf-16-le"
    if start[:1] == b"\0" and start[1:2] != b"\0":
        return "utf-16-be"
    return "utf-8-sig"
