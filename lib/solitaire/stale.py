"""Which books, verdicts and rounds were made for other rules than those that now run.

Start-up notes them at the end of sys.path, which outlasts this module and costs no code that stays.
"""

import sys

from engine.games import GAMES

STALE = "stale/"  # then a game's name, for all its files, or the name of one file


def is_stale(kind: int, suffix: str) -> bool:
    name = STALE + GAMES[kind].name
    return name in sys.path or name + suffix in sys.path
