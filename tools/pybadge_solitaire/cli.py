"""The command line."""

import argparse
import errno
import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from engine import VERSION
from pybadge_solitaire.bench.firmware import PARTS, PRESSES
from pybadge_solitaire.games.kinds import KINDS
from pybadge_solitaire.host import streams
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.boards import MODELS
from solitaire.rounds import ROUNDS

PROGRAM = "pybadge-solitaire"
GAME_HELP = ", ".join(kind.name for kind in KINDS)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        sys.stdout.flush()  # so that main sees a failure to print --help
        super().exit(status, message)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _named_path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)


def _program(text: str) -> Path:
    """Path would drop the ./ that tells a file here from a name on PATH."""
    return _named_path(text).absolute() if os.path.dirname(text) else _named_path(text)


def _examples(*lines: str) -> str:
    return "examples:\n" + "\n".join(f"  {PROGRAM} {line}" for line in lines)


def _parser() -> _Parser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = _Parser(
        prog=PROGRAM,
        description="Games of patience for the PyBadge and PyGamer, and for this computer.",
        epilog=_examples("play", "install", "solve pyramid --deal 1-10", "play --help"),
        formatter_class=layout,
    )
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *examples: str, module: str = "") -> _Parser:
        sub = commands.add_parser(
            name,
            help=summary,
            description=summary,
            epilog=_examples(*(f"{name} {example}".strip() for example in examples)),
            formatter_class=layout,
        )
        sub.set_defaults(module=module or name)
        return sub

    play = command(
        "play",
        "play in a window, or run a script without one",
        "--game aces-high --board pygamer",
        "--round 7",
        '--deal 1 --script "3C+TS B RIGHT wait:500" --screenshot table.png',
        "--firmware circuitpython-pybadge.uf2 --drive /media/me/CIRCUITPY",
    )
    play.add_argument("--board", choices=MODELS, default="pybadge")
    play.add_argument("--game", help=f"go on with, or deal, a game of {GAME_HELP}")
    play.add_argument("--deal", metavar="N", help="start this deal, 1 to 999999")
    play.add_argument(
        "--round", metavar="N", type=_positive, help=f"start this round of Pyramid, 1 to {ROUNDS}"
    )
    play.add_argument(
        "--state", metavar="DIR", type=_named_path, help="where the board's storage is kept"
    )
    play.add_argument(
        "--scale", type=int, choices=range(1, 13), default=4, metavar="N", help="of the window"
    )
    play.add_argument(
        "--script", metavar="TEXT", help="buttons, moves, wait:MS, hold:BUTTON:MS and shot:FILE"
    )
    play.add_argument("--screenshot", metavar="PNG", help="save the screen after the script")
    play.add_argument(
        "--firmware",
        metavar="FILE",
        type=_named_path,
        help="run CircuitPython's own .uf2 or .elf for the PyBadge, in the emulator",
    )
    play.add_argument(
        "--drive", metavar="DIR", type=_named_path, help="with --firmware: run a copy of this drive"
    )

    install = command("install", "put the game on a board", "", "/media/me/CIRCUITPY --dry-run")
    uninstall = command(
        "uninstall", "take the game off a board, and put your files back", "", module="install"
    )
    build = command("build", "write what goes on the drive to a folder", "--out build --source")
    build.add_argument("--out", metavar="DIR", type=_named_path, required=True)
    bundle = command("bundle", "write a zip to drag onto a board", "--out solitaire.zip")
    bundle.add_argument(
        "--out", metavar="ZIP", type=_named_path, default=Path(), help="a file or folder"
    )
    for sub in (install, uninstall, build, bundle):
        sub.add_argument(
            "--folder", metavar="PATH", help="of the drive, like apps/solitaire, for a launcher"
        )
    web = command("web", "write a site that plays in any browser", "--serve", "--out site")
    web.add_argument("--out", metavar="DIR", type=_named_path, help="for any static host to serve")
    web.add_argument("--serve", action="store_true", help="open it here, for this computer alone")
    web.add_argument("--port", metavar="N", type=_positive, default=8160, help="of --serve")
    web.add_argument(
        "--runtime", metavar="FILE", type=_named_path, help="MicroPython's .tgz, in place of npm"
    )

    replay = command(
        "replay", "run moves through the rules", "pyramid --deal 1 3C+TS turn undo --json"
    )
    replay.add_argument("game", metavar="GAME", help=GAME_HELP)
    start = replay.add_mutually_exclusive_group(required=True)
    start.add_argument("--deal", metavar="N", help="1 to 999999")
    start.add_argument("--deck", metavar="CARDS", help="the cards in dealing order, or a table")
    replay.add_argument("moves", metavar="MOVE", nargs="*", default=[])

    solve = command(
        "solve",
        "say whether deals can be won, and how",
        "aces-high --deal 1-20",
        "freecell --deal 1 3D:cell 2C:cell AC",
        "pyramid --decks decks.txt --goal clear --json",
    )
    solve.add_argument("game", metavar="GAME", help=GAME_HELP)
    start = solve.add_mutually_exclusive_group(required=True)
    start.add_argument("--deal", metavar="N[-M]", help="a deal, or a range of them")
    start.add_argument("--deck", metavar="CARDS", help="the cards in dealing order, or a table")
    start.add_argument(
        "--decks", metavar="FILE", type=_named_path, help="a file of decks, or - for stdin"
    )
    solve.add_argument(
        "moves", metavar="MOVE", nargs="*", default=[], help="already made, as replay takes them"
    )
    solve.add_argument(
        "--goal",
        choices=("win", "clear", "score"),
        default="win",
        help="for Pyramid, clear: its 28 cards; score: the highest possible",
    )
    solve.add_argument("--max-nodes", metavar="N", type=_positive, help="give up after N positions")

    stats = command("stats", "read the save on a board or of the simulator", "", "--state my-board")
    source = stats.add_mutually_exclusive_group()
    source.add_argument(
        "--state", metavar="DIR", type=_named_path, help="a simulated board's folder"
    )

    command(
        "check", "check one game: its Python, rules, table, text and memory", "golf"
    ).add_argument("game", metavar="GAME", help=GAME_HELP)
    bench = command(
        "bench",
        "measure the program's memory, or on the real firmware its times and its margin",
        "--json",
        "--firmware circuitpython.uf2",
        "--firmware circuitpython.uf2 --part times --game golf",
    )
    bench.add_argument(
        "--firmware",
        metavar="FILE",
        type=_named_path,
        help="CircuitPython for the PyBadge: .uf2 or .elf",
    )
    bench.add_argument("--part", choices=PARTS, action="append", default=[], help="only this part")
    bench.add_argument("--game", action="append", default=[], help="time only this game")
    bench.add_argument(
        "--presses",
        metavar="N",
        type=_positive,
        help=f"for the margin and the heap; {PRESSES} if not given",
    )
    bench.add_argument("--short", action="store_true", help="on fewer games")
    bench.add_argument("--bytes", action="store_true", help="only say where the bytes go")
    bench.add_argument(
        "--decks", metavar="FILE", type=_named_path, help="also time solve on Pyramid decks"
    )
    book = command(
        "book",
        "rebuild a game's book of graded deals",
        "pyramid",
        "golf --verdicts",
        "pyramid --lines",
    )
    book.add_argument("game", metavar="GAME", help=GAME_HELP)
    instead = book.add_mutually_exclusive_group()
    instead.add_argument("--no-grades", action="store_true", help="only list the winnable deals")
    instead.add_argument(
        "--verdicts",
        action="store_true",
        help="instead, rebuild its file of which deals can be won",
    )
    instead.add_argument(
        "--lines", action="store_true", help="instead, rebuild the best lines of the rounds' deals"
    )
    command("art", "rebuild the sprites from sprites/src", "")
    command("link", "rebuild the compiled program in lib/solitaire/linked", "")
    command(
        "trace", "give the source's lines for a board's traceback, on stdin", "< console.txt"
    ).add_argument(
        "drive", metavar="DRIVE", type=_named_path, nargs="?", help="if it has another version"
    )
    command("pictures", "remake the screenshots and the GIF in docs/pictures", "")

    for place in (install, uninstall, source):
        place.add_argument(
            "drive", metavar="DRIVE", type=_named_path, nargs="?", help="found if not given"
        )
    for sub in (install, uninstall):
        sub.add_argument("--dry-run", action="store_true", help="list the changes; make none")
    for sub in (install, build):
        sub.add_argument(
            "--source", action="store_true", help="write the games as .py, to edit on the drive"
        )
    for sub in (install, build, bundle, web):
        sub.add_argument(
            "--mpy-cross",
            metavar="PATH",
            type=_program,
            help="Adafruit's compiler: a file, or a name on PATH",
        )
    for sub in (play, replay, solve, stats, bench):
        sub.add_argument("--json", action="store_true", help="print JSON, one object a line")
    return parser


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _parser()
    # Before Python 3.12, argparse leaves over the moves that come after an option.
    args, rest = parser.parse_known_args(arguments)
    if args.command in ("replay", "solve") and not any(word.startswith("-") for word in rest):
        args.moves = [*args.moves, *rest]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args


def main(arguments: list[str] | None = None) -> int:
    streams.prepare()
    try:
        with streams.controls_escaped():
            args = _parse((sys.argv[1:] if arguments is None else arguments) or ["--help"])
            command = importlib.import_module(f"pybadge_solitaire.commands.{args.module}")
            status: int = command.run(args)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except UserError as error:
        message = str(error)
    except OSError as error:
        # Windows calls a pipe with no reader an invalid argument.
        no_reader = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if no_reader or isinstance(error, BrokenPipeError):  # head, say, has had enough
            return 1
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    finally:
        streams.flush_or_drop(sys.stdout)
        streams.flush_or_drop(sys.stderr)
    with suppress(OSError), streams.controls_escaped():
        print(f"{PROGRAM}: {' '.join(message.splitlines())}", file=sys.stderr)
    streams.flush_or_drop(sys.stderr)
    return 2
