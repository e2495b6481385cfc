"""A script's words, on the real firmware."""

from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.emulator.handheld import Handheld
from pybadge_solitaire.emulator.twin import PartedError, Twin
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.machine import BoardCrashError
from pybadge_solitaire.sim.script import is_move

_GLANCE_MS = 10
_GLANCES = 30  # so that presses cannot fill the key queue, and yet two make a double tap


class FirmwareHands:
    """Only the simulator can tell which buttons make a move, so it follows until the last one."""

    def __init__(self, handheld: Handheld, owners_files: Files, script: str) -> None:
        """Switches the board on."""
        self.presses = 0
        self._handheld, self._board = handheld, handheld.board
        self._moves_left = sum(map(is_move, script.split()))
        self._twin: Twin | None = None
        with self._watching():
            if self._moves_left:
                self._twin = Twin(self._board, owners_files)
            else:
                self._board.boot()

    def tap(self, button: str) -> None:
        if self._twin:
            with self._watching():
                self._twin.tap(button)
            self.presses += 1
        else:
            self.hold(button, 0)

    def hold(self, button: str, milliseconds: int) -> None:
        if self._twin:
            raise UserError("with --firmware, no move can follow hold:, so press its buttons")
        with self._watching():
            self._board.tap(button, milliseconds)
            self._await_rest()
        self.presses += 1

    def wait(self, milliseconds: int) -> None:
        with self._watching():
            self._handheld.run(milliseconds)
            if self._twin:
                self._twin.machine.run(milliseconds)

    def touch(self, verb: str, places: str) -> None:
        raise UserError("a PyBadge has no touch screen, so with --firmware use buttons or a move")

    def make(self, word: str) -> None:
        assert self._twin
        before = self._twin.presses
        with self._watching():
            self._twin.make(word)
        self.presses += self._twin.presses - before
        self._moves_left -= 1
        if not self._moves_left:
            self._twin = None

    def image(self) -> Image.Image:
        return self._board.image()

    def finish(self) -> None:
        with self._watching():
            self._board.settle()
            self._handheld.finish_saving()
            self._board.settle()

    def _await_rest(self) -> None:
        asleep = self._board.count.asleep
        for _ in range(_GLANCES):
            self._board.run(_GLANCE_MS)
            if self._board.count.asleep > asleep:
                return

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """A crash ends the script, and is the cause of whatever else then went wrong."""
        try:
            yield
        except PartedError:
            raise UserError(
                "the firmware's screen is not the simulator's, which finds the buttons for a "
                "move: use buttons in place of moves"
            ) from None
        finally:
            if crashes := self._handheld.crashes():
                raise BoardCrashError(crashes[0])
