"""trace: turn a board's traceback into the source's files and lines."""

from argparse import Namespace

from pybadge_solitaire.decks.text import STANDARD_INPUT, text_lines
from pybadge_solitaire.drive.contents import linked_files, source_files
from pybadge_solitaire.emulator.console import FRAME, in_source
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.linker.output import LINES


def run(args: Namespace) -> int:
    if args.drive and not (args.drive / LINES).is_file():
        raise UserError(f"{args.drive} has no {LINES}")
    console = "".join(text_lines(STANDARD_INPUT, "standard input"))
    if not FRAME.search(console):
        raise UserError('standard input holds no traceback: no line has File "...", line N')
    lines = (args.drive / LINES).read_bytes() if args.drive else linked_files(source_files())[LINES]
    print(in_source(console, lines), end="")
    return 0
