"""Plays the real firmware by watching a simulated board that is given the same presses.

Nothing can be asked of the firmware but its pixels. So the simulator serves as the driver's eyes,
and the two screens are compared after every press, to show that they have not parted.
"""

import random
import re

from PIL import Image, ImageChops

from pybadge_solitaire.drive.contents import Files, drive_files
from pybadge_solitaire.emulator.board import Board
from pybadge_solitaire.emulator.console import failures
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.sim.driver import Driver, shortest
from pybadge_solitaire.sim.machine import Machine
from solitaire.device.size import WIDTH

DRIVE_IS_FREE_MS = 5000  # until then the program leaves it to any computer

_PAUSE_MS = 600  # after each press: longer than any guard against double taps, and than a save
_DIGITS = 6
_TIME_TAKEN = re.compile(r".*\s\d+:\d\d", re.DOTALL)


class PartedError(Exception):
    """The firmware's screen is not the simulator's."""

    def __init__(self, message: str, pictures: Image.Image | None = None) -> None:
        super().__init__(message)
        self.pictures = pictures  # the firmware's, the simulator's and their difference


class _ChipRandom(random.Random):
    """The bytes that os.urandom will get from the emulated chip: see native/registers.c."""

    state = 0

    def randbytes(self, n: int) -> bytes:
        data = bytearray()
        for _ in range(n):
            self.state = (self.state * 6364136223846793005 + 1442695040888963407) % (1 << 64)
            data.append(self.state >> 32 & 0xFF)
        return bytes(data)


class Twin(Driver):
    """A patient player: everything that a press begins has ended before the next."""

    def __init__(self, board: Board, owners_files: Files) -> None:
        """Switch both on. `owners_files` are those on the board's drive, besides the program."""
        self.board = board
        self.machine = Machine(drive_files(source=True) | owners_files)
        self.machine.random = self._chance = _ChipRandom()
        super().__init__(self.machine)
        self._chance.state = board.random_state.value
        self.machine.nvm.flash.data[:] = board.nvm
        self.machine.power_on()
        board.boot()
        self._catch_up("switching on")

    def begin(self, kind: Kind | None = None, deal: int = 0) -> "Twin":
        """By the menu, as the firmware has no other way."""
        super().begin()
        if kind and kind.index != self.machine.look()["kind"]:
            self.agree_to("Switch game", kind.title)
        if deal:
            self.choose("Deal by number")
            self._dial(self.machine.look()["deal"], deal)
            self.press("A")
            self.agree_to()
        return self

    def wait_for_the_drive(self) -> None:
        self.board.run(DRIVE_IS_FREE_MS)
        self.machine.run(DRIVE_IS_FREE_MS)

    def _dial(self, shown: int, wanted: int) -> None:
        for _ in range(_DIGITS):
            steps = shortest(shown % 10, wanted % 10, 10)
            for _ in range(abs(steps)):
                self.press("UP" if steps > 0 else "DOWN")
            shown, wanted = shown // 10, wanted // 10
            if shown != wanted:
                self.press("LEFT")

    def tap(self, button: str, hold_ms: int = 0) -> None:
        self._chance.state = self.board.random_state.value
        super().tap(button)
        self.board.tap(button)
        self._catch_up(f"press {self.presses}, {button}")

    def _catch_up(self, after: str) -> None:
        self.board.settle()
        pixels = -1
        while pixels != self.board.count.pixels:  # an animation may rest between its frames
            pixels = self.board.count.pixels
            self.board.run(_PAUSE_MS)
        self.board.settle()
        self.machine.settle()
        self.machine.run(_PAUSE_MS)
        self.machine.settle()
        real, simulated = self.board.image(), self.machine.image()
        difference = ImageChops.difference(real, simulated)
        for line in getattr(self.machine.app.director.screen, "lines", ()):
            if _TIME_TAKEN.fullmatch(line.text):  # no two clocks agree on it
                difference.paste(0, (0, line.y, WIDTH, line.y + line.bitmap.height))
        if difference.getbbox():
            pictures = Image.new("RGB", (3 * WIDTH, real.height))
            for place, picture in enumerate((real, simulated, difference)):
                pictures.paste(picture, (place * WIDTH, 0))
            words = " | ".join(self.machine.text())
            console = "\n".join(failures(self.board.console))
            raise PartedError(
                f"after {after}, the firmware does not show: {words}\n{console}", pictures
            )
