"""What start-up has found to differ from the build: edited files, and data for other rules."""

from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EDITED: "list[Any]" = []  # each an EditedFile, after those that it imports
STALE: "set[str]" = set()  # a game's name, for its book, verdicts and rounds; or one file's name


def is_stale(kind: int, suffix: str) -> bool:
    name = GAMES[kind].name
    return name in STALE or name + suffix in STALE
