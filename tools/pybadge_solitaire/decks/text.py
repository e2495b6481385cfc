"""The lines of a text file, whatever its encoding and line ends."""

import io
import json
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
        text = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), errors="replace")
        number = 0
        while line := text.readline(LONGEST_LINE + 2):
            number += 1
            if "\0" in line:
                raise UserError(f"{name} is not a text file: line {number} holds binary data")
            if len(line.rstrip("\n")) > LONGEST_LINE:
                raise UserError(f"{name}, line {number}: longer than 64 KB: put one deck on a line")
            yield line.replace("\x1a", "")
