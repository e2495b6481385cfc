"""Runs a game's file that was edited on the drive, in place of its compiled unit.

The modules that it imports have been merged, so each gets a stand-in, which looks in names.txt.
"""

import os
import sys

from solitaire.loop.modules import import_unit
from solitaire.stale import EDITED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class EditedFile:
    def __init__(self, path: str, users: list[str]) -> None:
        """`users` has its own unit, and then those that need it."""
        self.unit, self._users = users[0], users
        self._path = os.getcwd().rsplit("/", 3)[0] + "/" + path

    def run_for(self, unit: str) -> None:
        if unit in self._users and self.unit not in sys.modules:
            _add_stand_ins(_imported_words(self._path))
            name = self._path[: -len(".py")]
            __import__(name)  # unlike exec, this never holds the whole text
            sys.modules[self.unit] = sys.modules.pop(name)


class _StandIn:
    def __init__(self, module: str, row_at: int) -> None:
        self._row_at = row_at
        # A module that has no stand-in, as one of the owner's may import, comes from the source.
        within = "../../../" if module.startswith("engine") else "../../"
        self.__path__ = within + module.replace(".", "/")

    def __getattr__(self, name: str) -> "Any":
        with open("names.txt", "rb") as rows:
            rows.seek(self._row_at)
            row = rows.readline()
        module, unit = _word(row, 0), _word(row, row.find(b" ") + 1)
        label = f" {name}=".encode()
        if any(file.unit == unit for file in EDITED):
            place = name
        elif label in row:
            place = _word(row, row.find(label) + len(label))
        else:
            raise AttributeError(f"{module} has no {name}")
        if place.lstrip("-").isdigit():
            return int(place)
        import_unit(unit)
        return getattr(sys.modules[unit], place)


def _word(row: bytes, start: int) -> str:
    return str(row[start : row.find(b" ", start)], "utf-8")  # or up to the line's end


def _imported_words(path: str) -> set[bytes]:
    words = set()
    with open(path, "rb") as lines:
        for line in lines:
            if b"import" in line:
                words.update(line.replace(b".", b" ").replace(b",", b" ").split())
    return words


def _add_stand_ins(words: set[bytes]) -> None:
    """For each module whose name is made of those words. A package's row precedes its modules'."""
    modules: dict[str, Any] = sys.modules
    row_at = 0
    with open("names.txt", "rb") as rows:
        for row in rows:
            name = _word(row, 0)
            if name not in modules and all(word.encode() in words for word in name.split(".")):
                modules[name] = _StandIn(name, row_at)
                package, _, child = name.rpartition(".")
                if package:
                    setattr(modules[package], child, modules[name])
            row_at += len(row)
