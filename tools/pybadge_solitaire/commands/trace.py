"""trace: turn a board's traceback into the source's files and lines."""

import re
from argparse import Namespace

from pybadge_solitaire.decks.text import STANDARD_INPUT, text_lines
from pybadge_solitaire.drive.contents import linked_files, source_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.output import LINES
from solitaire.loop.tracing import source_line

_FRAME = re.compile(r'File "([^"]+)", line (\d+)(, in \S+)?')


def run(args: Namespace) -> int:
    if args.drive and not (args.drive / LINES).is_file():
        raise UserError(f"{args.drive} has no {LINES}")
    console = "".join(text_lines(STANDARD_INPUT, "standard input"))
    if not _FRAME.search(console):
        raise UserError('standard input holds no traceback: no line has File "...", line N')
    lines = (args.drive / LINES).read_bytes() if args.drive else linked_files(source_files())[LINES]

    def translated(frame: re.Match[str]) -> str:
        path, line = source_line(lines.splitlines(), frame[1], int(frame[2]))
        function = frame[3] if path == frame[1] else None  # a unit's may have been renamed
        return f'File "{path.lstrip("/")}", line {line}{function or ""}'

    print(_FRAME.sub(translated, console), end="")
    return 0
