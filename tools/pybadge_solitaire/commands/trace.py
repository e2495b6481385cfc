"""trace: turn a board's traceback into the source's files and lines."""

import re
import sys
from argparse import Namespace

from pybadge_solitaire.drive.contents import linked_files, source_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.naming import NUMBERED
from pybadge_solitaire.linker.output import LINES
from solitaire.loop.tracing import source_line


def run(args: Namespace) -> int:
    if args.drive and not (args.drive / LINES).is_file():
        raise UserError(f"{args.drive} has no {LINES}")
    lines = (args.drive / LINES).read_bytes() if args.drive else linked_files(source_files())[LINES]

    def translated(frame: re.Match[str]) -> str:
        path, line = source_line(lines.splitlines(), frame[1], int(frame[2]))
        return f'File "{path}", line {line}'

    frames = rf'File "([^"]+)", line (\d+)(, in {NUMBERED}\d+)?'  # a number says nothing
    print(re.sub(frames, translated, sys.stdin.read()), end="")
    return 0
