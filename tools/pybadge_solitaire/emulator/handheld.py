"""The emulated board as `play` uses it: with a player's storage, and its failures in words."""

import random
from collections import deque

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.drive.save_names import SAVE_NAME
from pybadge_solitaire.emulator.board import HOLD_MS
from pybadge_solitaire.emulator.console import failures, in_source
from pybadge_solitaire.emulator.drive import board_with, file_in
from pybadge_solitaire.emulator.firmware import Firmware
from pybadge_solitaire.emulator.twin import DRIVE_IS_FREE_MS
from pybadge_solitaire.linker.output import LINES
from pybadge_solitaire.sim.state import Storage

WRITE_ENDED_MS = 200  # with no erase or program for this long, a save is whole

_LONGEST_WRITE_MS = 20_000  # making the save file
_SLICE_MS = 1000  # Ctrl-C is heard between them
_STARTED_BY_MS = 4000  # the program's own clock, by which it waits for the drive
_SAVED_WITHIN_MS = 2000  # of a change


class Handheld:
    """Not yet switched on. The storage's files take the place of any on the drive."""

    def __init__(self, firmware: Firmware, drive: Files, storage: Storage) -> None:
        self.board = board_with(firmware, drive | storage.files, random.getrandbits(64))
        self.board.nvm[:] = storage.nvm
        self._lines = drive.get(LINES, b"")
        self._changes: deque[tuple[str, bool]] = deque()
        self._next_change_at = 0.0

    def queue_button(self, button: str, down: bool) -> None:
        """`run` makes each change last until the firmware's scan has seen it."""
        self._changes.append((button, down))

    def run(self, milliseconds: float) -> None:
        board = self.board
        end = board.now + milliseconds
        while self._changes and self._next_change_at < end:
            board.run(max(0, self._next_change_at - board.now))
            board.set_button(*self._changes.popleft())
            self._next_change_at = board.now + HOLD_MS
        while end - board.now > _SLICE_MS:
            board.run(_SLICE_MS)
        board.run(max(0, end - board.now))

    def finish_saving(self) -> None:
        """It does not wait for the program to rest, which an owner's may never do."""
        self.run(HOLD_MS * len(self._changes))
        self.run(max(_SAVED_WITHIN_MS, _STARTED_BY_MS + DRIVE_IS_FREE_MS - self.board.now))
        for _ in range(_LONGEST_WRITE_MS // WRITE_ENDED_MS):
            writes = self.writes()
            self.run(WRITE_ENDED_MS)
            if self.writes() == writes:
                return

    def writes(self) -> int:
        count = self.board.count
        return int(
            count.flash_erases + count.flash_programs + count.nvm_erases + count.nvm_programs
        )

    def storage(self) -> Storage:
        save = file_in(bytes(self.board.flash), SAVE_NAME)
        return Storage({SAVE_NAME: save} if save else {}, bytes(self.board.nvm))

    def crashes(self) -> list[str]:
        return [in_source(failure, self._lines) for failure in failures(self.board.console)]
