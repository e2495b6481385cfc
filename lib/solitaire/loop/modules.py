"""Loads code when it is wanted and drops it afterwards: it does not all fit at once."""

import sys

from engine import const
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.position import Position

_LINKED = const(0)  # the compiled build makes this 1

# What code is loaded for. All that came in for one purpose goes out together.
RULES = const(0)
SCREEN = const(1)
SOLVER = const(2)
CHORE = const(3)
PANEL = const(4)  # the menu
RESULT = const(5)


class Loader:
    def __init__(self) -> None:
        self._loaded: list[list[str]] = [[] for _ in range(RESULT + 1)]
        self.kind = -1

    def load(self, name: str, purpose: int) -> "Any":
        """Import one of our modules by its full name."""
        # The build gives a short name to each module that it expects to be asked for.
        unit = name.partition(".")[2].replace(".", "_") if _LINKED else name
        if unit not in sys.modules:
            before = set(sys.modules)
            try:
                __import__(unit)
            except ImportError as error:
                if not _LINKED or unit not in str(error):
                    raise
                __import__(unit := name)
            finally:
                self._loaded[purpose] += [each for each in sys.modules if each not in before]
        return sys.modules[unit]

    def drop(self, purpose: int) -> None:
        """Let the collector have those modules, once nothing else refers to them."""
        while self._loaded[purpose]:
            name = self._loaded[purpose].pop()
            module = sys.modules.pop(name, None)
            if module and purpose == SCREEN and ("screens" in name or "adafruit" in name):
                # The collector takes any stale word on the stack for a reference, and just one
                # could keep a page and all its libraries. Only screens use these modules.
                module.__dict__.clear()
            parent, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(parent), child):
                delattr(sys.modules[parent], child)

    def rules(self, kind: int) -> "type[Position]":
        """A game's rules, in place of the last game's."""
        if kind != self.kind:
            self.kind = kind
            self.drop(RULES)
        _, _, module, name = GAMES[kind]
        rules: type[Position] = getattr(self.load("engine." + module, RULES), name)
        return rules
