"""Ties each book, and each file of verdicts, rounds or lines, to the rules that it was made for.

A fingerprint sums up how the rules play a few deals. It reads moves as their words, in alphabetical
order, so neither the source's text nor the moves' numbers come into it.
"""

import functools
import json
import sys
import zlib
from pathlib import Path

from engine.game import Game
from engine.position import Position
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.paths import BOARD_ROOT
from pybadge_solitaire.notation import Notation

GAMES_FOLDER = "lib/solitaire/games/"
RECORD = "fingerprints.json"  # beside the files that it lists; it never goes on a drive
_BOOK_OPTIONS = {"book": "", "wins": " --no-grades", "verdicts": " --verdicts"}
_SUFFIXES = (*_BOOK_OPTIONS, "rounds", "lines")

# The last three clear the pyramid in its first, second and third pass, so that each bonus counts.
_DEALS = (1, 39, 14, 2)
_MOST_MOVES = 150


@functools.cache
def fingerprint(kind: Kind) -> str:
    checksum = 0
    for deal in _DEALS:
        checksum = _play(Game(kind.rules, deal).position, kind.notation, checksum)
    return f"{checksum:08x}"


def _play(position: Position, notation: Notation, checksum: int) -> int:
    """Take a gain where there is one, and add all that the rules say on the way to a checksum."""
    for turn in range(_MOST_MOVES):
        legal, gains = position.legal_moves(), position.gains()
        words = {move: notation.word(position, move) for move in legal}
        facts = [sorted(words.values()), position.left(), position.score(), position.won()]
        checksum = zlib.crc32(json.dumps(facts).encode(), checksum)
        if position.won() or not legal:
            break
        choices = sorted(gains or legal, key=words.__getitem__)
        position.apply(choices[turn % len(choices)])
    return checksum


def _recorded(folder: Path) -> dict[str, str]:
    path = folder / RECORD
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError):
        raise UserError(f"{path} is damaged: restore it from git") from None


def record_with(path: Path, kind: Kind) -> dict[Path, bytes]:
    """The record to write together with a file that has just been made."""
    recorded = _recorded(path.parent) | {path.name: fingerprint(kind)}
    return {path.with_name(RECORD): json.dumps(recorded, indent=2, sort_keys=True).encode() + b"\n"}


def stale_files() -> dict[str, Kind]:
    """By name, those that were made for other rules, or for none that is recorded."""
    folder = BOARD_ROOT / GAMES_FOLDER
    recorded = _recorded(folder)
    return {
        name: kind
        for kind in KINDS
        for name in (f"{kind.stem}.{suffix}" for suffix in _SUFFIXES)
        if (folder / name).exists() and not _still_plays(kind, recorded.get(name))
    }


def _still_plays(kind: Kind, recorded: str | None) -> bool:
    try:
        return fingerprint(kind) == recorded
    except Exception:  # a maker's mistake, which `check` and the error screen both locate
        return False


def warn_of_stale_files() -> None:
    for name, kind in stale_files().items():
        option = _BOOK_OPTIONS.get(name.rpartition(".")[2])
        advice = (
            "rounds need the shipped rules"
            if option is None
            else f"to remake it, run book {kind.name}{option}"
        )
        print(
            f"Warning: {name} was made for other rules, and is left out: {advice}", file=sys.stderr
        )
