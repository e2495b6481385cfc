"""Imports code by name, in layers that can be dropped again: it does not all fit at once."""

import sys

from engine import const
from solitaire.stale import EDITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINKED = const(0)  # the compiled build makes this 1

# The layers of code. Each may use those below it, so they are dropped from the top.
CORE = const(0)  # which is never dropped
RULES = const(1)  # of the game in hand
TABLES_CODE = const(2)  # that writes a table's words
CONTROLS_CODE = const(3)  # with the game's layout
CARDS_CODE = const(4)  # that draws and moves the cards
MODE = const(5)


def import_unit(unit: str) -> None:
    """After any edited file that it needs, which then stands in for the compiled one."""
    if _LINKED:
        for file in EDITED:
            file.run_for(unit)
    __import__(unit)


class Loader:
    def __init__(self) -> None:
        self._layers: list[list[str]] = [[] for _ in range(MODE + 1)]  # their modules' names
        if _LINKED:
            # The firmware keeps each name for good, and past 1,260 needs 7.7 KB in one piece for
            # more. Only a fresh heap is sure to have that, so they are all made now.
            __import__("every_name")
            del sys.modules["every_name"]

    def load(self, layer: int, module: str, name: str) -> "Any":
        """Something that one of our modules defines. What this newly imports joins the layer."""
        # The build calls a unit after the module that heads it.
        unit = module.partition(".")[2].replace(".", "_") if _LINKED else module
        if unit not in sys.modules:
            before = set(sys.modules)
            try:
                import_unit(unit)
            finally:
                self._layers[layer] += [each for each in sys.modules if each not in before]
        return getattr(sys.modules[unit], name)

    def drop_above(self, layer: int) -> None:
        """Let the collector have those modules, once nothing else refers to them."""
        for names in self._layers[layer + 1 :]:
            while names:
                name = names.pop()
                module = sys.modules.pop(name, None)
                if module and (
                    "screens" in name or "adafruit" in name or name == "controls_controls"
                ):
                    # The collector takes any stale word on the stack for a reference, and just
                    # one could keep a page and all its libraries.
                    module.__dict__.clear()
                parent, _, child = name.rpartition(".")
                if hasattr(sys.modules.get(parent), child):
                    delattr(sys.modules[parent], child)
