"""Undo at the table, and Hint and Menu from any screen, as the presses that a player would make."""

from engine import const
from solitaire.controls.states import ASKING
from solitaire.device.keys import LEFT, SELECT, START, A, B
from solitaire.pointer.screens import name_of, steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

NAMES = ("undo", "hint", "menu")

_FURTHEST = const(8)  # presses between any screen and the menu


def can_undo_from(screen: "Any") -> bool:
    """Only where the player will see the card go back."""
    return name_of(screen) in ("table", "result")


def presses_for(wanted: str, director: "Any") -> "Iterator[int]":
    """Each press is chosen once the last has had its effect."""
    if wanted == "menu" and name_of(director.screen) == "menu":
        yield START
        return
    if wanted == "undo" and not can_undo_from(director.screen):
        return
    for _ in range(_FURTHEST):
        screen = director.screen
        name = name_of(screen)
        if name == "menu" and wanted == "hint" and "Hint" not in screen.rows.labels:
            yield B
        elif name == "menu":
            if wanted == "hint":
                yield from steps(screen.rows.chosen, screen.rows.labels.index("Hint")) + [A]
            return
        elif name == "table" and screen.thinker and not screen.thinker.wish.stall:
            yield LEFT
        elif name == "table" and screen.controls and screen.controls.state == ASKING:
            yield B
        elif wanted == "undo" and (name == "table" or (name == "result" and not screen.motion)):
            yield SELECT
            return
        elif screen.IS_NOTICE:  # any button puts it away, and does no more
            yield START
            return
        else:
            yield START
