"""Loads code when it is wanted and drops it afterwards: it does not all fit at once."""

import sys

from engine.game import Game
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    __import__(name)
    return sys.modules[name]


def forget(*prefixes: str) -> None:
    """Let the collector have these modules and all inside them; "adafruit_" means every library."""
    for name in list(sys.modules):
        for prefix in prefixes:
            if name.startswith(prefix) and (prefix[-1] == "_" or name[len(prefix) :][:1] in "."):
                del sys.modules[name]
                parent, _, child = name.rpartition(".")
                if hasattr(sys.modules.get(parent), child):
                    delattr(sys.modules[parent], child)
                break


def new_game(kind: int, deal: int) -> Game:
    return Game(load("engine." + GAMES[kind][0]).Rules, deal)
