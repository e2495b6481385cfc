"""A careless player, who cannot see the screen and yet comes to every part of it."""

import random
from collections.abc import Iterator
from itertools import islice

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.emulator.board import HOLD_MS, CrashError
from pybadge_solitaire.emulator.firmware import Firmware
from pybadge_solitaire.emulator.watched import Watched
from pybadge_solitaire.games.kinds import KINDS

Press = tuple[str, int]  # a button, and the milliseconds until the next

_AT_THE_TABLE = ("A",) * 9 + ("B",) * 5 + ("LEFT", "RIGHT", "RIGHT", "UP", "DOWN", "SELECT")
_ON_A_PAGE = ("RIGHT", "RIGHT", "RIGHT", "LEFT", "DOWN", "A")
_HASTE_MS = (100, 100, 150, 250, 550)
_PAGE_MS, _SEARCH_MS = 700, 5000
_MENU_ITEMS = 8  # on either level, at most
_HINT, _BACK_TO_A_WIN, _MORE = 0, 5, 7
_SHORTEST_TURN_MS = 3000  # or the board would do nothing but switch games
_SILENT_MS = 5000  # with no step taken, the program has ended


def random_presses(seed: int) -> Iterator[Press]:
    chance = random.Random(seed)
    while True:
        for _ in range(chance.randrange(5, 30)):
            yield chance.choice(_AT_THE_TABLE), chance.choice(_HASTE_MS)
        yield "START", 550
        number = max(_HINT, chance.randrange(-3, _MORE + _MENU_ITEMS))  # of both levels' items
        if number >= _MORE:
            yield from _steps_to(_MORE)
            yield "A", 550
        yield from _steps_to(number if number < _MORE else number - _MORE)
        searches = number in (_HINT, _BACK_TO_A_WIN)
        yield "A", chance.choice((_PAGE_MS, _SEARCH_MS) if searches else (_PAGE_MS,))
        for _ in range(chance.randrange(4)):
            yield chance.choice(_ON_A_PAGE), chance.choice((100, _PAGE_MS))
        yield "B", _PAGE_MS
        yield "B", 550
        if number >= _MORE:
            yield "B", 550


def _steps_to(item: int) -> Iterator[Press]:
    for _ in range(min(item, _MENU_ITEMS - item)):
        yield ("DOWN" if 2 * item < _MENU_ITEMS else "UP"), 100


class Trial:
    """So many random presses, shared equally among the games."""

    def __init__(
        self,
        firmware: Firmware,
        files: Files,
        presses: int,
        ballast_kb: int = 0,
        seed: int = 1,
        collects: bool = False,
    ) -> None:
        self._presses = list(islice(random_presses(seed), presses))
        turn_ms = max(_SHORTEST_TURN_MS, sum(ms for _, ms in self._presses) // len(KINDS))
        self.watched = Watched(firmware, files, ballast_kb, turn_ms, seed, collects)
        self.board = self.watched.board
        self.made = 0

    def survives(self) -> bool:
        """Once the board is on. False at the first exception, even one that is recovered from."""
        watched, board = self.watched, self.board
        for button, milliseconds in self._presses:
            try:
                board.tap(button)
                board.run(milliseconds - 2 * HOLD_MS)
            except CrashError:
                return False
            del watched.steps[:-1]
            is_silent = all(board.now - step.ended > _SILENT_MS for step in watched.steps)
            if watched.has_failed or is_silent:
                return False
            self.made += 1
        return True
