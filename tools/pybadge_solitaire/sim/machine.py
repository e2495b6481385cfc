"""A simulated board on a virtual clock, which boots the drive's code.py and steps its app."""

import random
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from PIL import Image

from engine.solvers.search import SEARCH_MS
from pybadge_solitaire.guest import probe
from pybadge_solitaire.guest.probe import STEP_MS
from pybadge_solitaire.sim.boards import BUTTONS, MODELS, Model
from pybadge_solitaire.sim.display import Display
from pybadge_solitaire.sim.filesystem import Drive, File
from pybadge_solitaire.sim.firmware import firmware
from pybadge_solitaire.sim.flash import Nvm, Supply
from pybadge_solitaire.sim.interpreter import Interpreter
from pybadge_solitaire.sim.peripherals import Event, Peripherals
from pybadge_solitaire.sim.words import words_of
from solitaire.pointer.pointer import Pointer

START_MS = 1600  # when USB and then code.py start, after the firmware's wait for safe mode
_LONGEST_WAIT_MS = 20 * 60_000
_SEARCH_PACE = 1.25  # a cautious allowance over what a search's limits assume
_SEARCH_STEP_MS = 16  # the mean of a search's other steps: loading, replaying and drawing


class BoardCrashError(Exception):
    """The board's code raised an exception. The message is its traceback."""


class Reset(BaseException):
    """microcontroller.reset() was called."""


class Reload(BaseException):
    """The firmware is ending the program: it asked for that, or a computer wrote to the drive."""


class Machine:
    def __init__(
        self, files: dict[str, bytes], model: Model = MODELS["pybadge"], seed: int | None = None
    ) -> None:
        self.model = model
        self.has_stick = model.keys < 8
        self.random = random.Random(seed)
        self.supply = Supply(seed or 0)
        self.drive = Drive(model.drive_size, self.supply)
        self.drive.copy_in(files)
        self.nvm = Nvm(self.supply)
        self.peripherals = Peripherals(model)
        self.display = Display()
        self.runtime = SimpleNamespace(usb_connected=False, safe_mode_reason=None)
        self.version = (9, 2, 0)  # of CircuitPython: the oldest that is supported
        self.crashes: list[str] = []
        self.crashes_are_fatal = True
        self.allocated = 0
        self.largest_piece = 1 << 17  # of free heap; only bitmaps are held to it
        self.clock = 0
        self.slept_ms = 0  # in the last step
        self._owed_ms = 0.0  # that a board would still be spending on the last step of a search
        self._computer_has_drive = False
        self.computer_appears_at: int | None = None  # by the clock; it may be slow
        self.computer_locked_out = False  # it found the drive read-only
        self.before_ticks: Callable[[], None] = lambda: None
        self.next_code_file: str | None = None  # a launcher's choice, for one run
        self.app: Any = None
        self._pointer: Pointer | None = None

    def power_on(self, holding: str | None = None, program: str = "code.py") -> "Machine":
        """Also from on: whatever was not yet in flash is lost."""
        self.clock = START_MS
        self.display = Display()
        self.runtime.run_reason, self.next_code_file = "startup", None
        self.drive.power_on()
        return self._start(holding, program, "code")

    def reload(self) -> "Machine":
        """Start with no reset, so that the display and a remount are as they were left."""
        self.runtime.run_reason = "reload"
        return self._start(None, self._take_next_code_file(), "code")

    def _take_next_code_file(self) -> str:
        program, self.next_code_file = self.next_code_file, None
        return program or "code.py"

    def run_as_main(self) -> None:
        """Run code.py's own loop, until `before_ticks` raises Reload; then start it again."""
        try:
            self._start(None, self._take_next_code_file(), "__main__")
        except Reload:
            pass
        self.reload()

    def _start(self, holding: str | None, program: str, name: str) -> "Machine":
        self._pointer = None
        if self.version == (9, 2, 0):  # it never reports a key that is already down
            holding = None
        self.peripherals.power_on(
            Event(BUTTONS.index(holding), True, self.ticks()) if holding else None
        )
        self._computer_has_drive = self.runtime.usb_connected
        self.interpreter = Interpreter(
            self.drive, firmware(self), open=self._open, print=self._print
        )
        self.app = getattr(self.interpreter.run(program, ModuleType(name)), "app", None)
        return self

    def plug_in(self) -> None:
        self.runtime.usb_connected = self._computer_has_drive = True
        self.computer_locked_out = self.drive.writable

    def unplug(self, ejected: bool) -> None:
        self.runtime.usb_connected = False
        self._computer_has_drive = not ejected

    def set_button(self, button: str, down: bool) -> None:
        self.peripherals.set_button(button, down, self.ticks())

    def pointer(self) -> Pointer:
        """Made when first wanted. Until then the app is stepped just as on a board."""
        self._pointer = self._pointer or Pointer(self.app)
        return self._pointer

    def step(self) -> None:
        if self.computer_appears_at is not None and self.clock >= self.computer_appears_at:
            self.computer_appears_at = None
            self.plug_in()
        crashes, self.slept_ms = len(self.crashes), 0
        if not self.app.director.search or self._press_waits() or self._touch_waits():
            self._owed_ms = 0
        if self._owed_ms >= STEP_MS:
            self._owed_ms -= STEP_MS
        else:
            search = self.app.director.search and self.app.director.table.thinker.search
            nodes = search.nodes if search else 0
            (self._pointer or self.app).step()
            if search and search.nodes > nodes:
                search_ms = SEARCH_MS * search.USUAL_SHARE * _SEARCH_PACE
                self._owed_ms += (search.nodes - nodes) * search_ms / search.HINT_LIMIT - STEP_MS
            elif self.app.director.search:
                self._owed_ms += _SEARCH_STEP_MS - STEP_MS
        self.clock += STEP_MS
        if self.crashes_are_fatal and len(self.crashes) > crashes:
            raise BoardCrashError(self.crashes[-1])

    def run(self, milliseconds: int) -> None:
        end = self.clock + milliseconds
        while self.clock < end:
            self.step()

    def settle(self, level: int = probe.MOVING) -> None:
        """Run until the app has finished all work up to a level of probe's."""
        end = self.clock + _LONGEST_WAIT_MS
        touches_too = level >= probe.MOVING
        while (
            probe.busy(self.app, level)
            or self._press_waits()
            or (touches_too and self._touch_waits())
        ):
            self.step()
            if self.clock > end:
                raise BoardCrashError("The app is still busy after twenty minutes.")
        if not self.display.is_current():
            raise BoardCrashError("The layers have changed, but the display was not refreshed.")

    def _press_waits(self) -> bool:
        return bool(self.app.hardware.supported and len(self.peripherals.events))

    def _touch_waits(self) -> bool:
        return bool(self._pointer and self._pointer.busy())

    def look(self) -> dict[str, Any]:
        return probe.look(self.app)

    def start_game(self, kind: int, deal: int) -> None:
        self.app.start_game(kind, deal)

    def break_next_press(self) -> None:
        """Make the screen raise an error, as a bug would."""
        self.app.director.screen.press = None

    def text(self) -> list[str]:
        """The strings on the screen."""
        return words_of(self.display.texts())

    def image(self) -> Image.Image:
        return self.display.image()

    # What follows is called by the board's code, through the firmware's modules.

    def ticks(self) -> int:
        return (self.clock + 0x1FFF0000) % (1 << 29)

    def read_ticks(self) -> int:
        self.before_ticks()
        return self.ticks()

    def sleep(self, seconds: float) -> None:
        self.slept_ms = round(seconds * 1000)
        if self.slept_ms >= 2 * STEP_MS:  # a shorter one passes for part of the step
            self.clock += self.slept_ms

    def reset(self) -> None:
        raise Reset

    def ask_for_reload(self) -> None:
        raise Reload

    def set_next_code_file(self, filename: str | None) -> None:
        if self.version >= (10,):  # it looks for the file, and for None too, by an empty name
            found = (
                self.interpreter.exists(filename) if filename else self.interpreter.folder == "/"
            )
            if not found:
                raise ValueError("File not found")
        self.next_code_file = filename

    def remount(self, path: str, *, readonly: bool) -> None:
        if self._computer_has_drive:
            raise RuntimeError("Cannot remount '/' when visible via USB.")
        self.drive.writable = not readonly

    def _open(self, path: str, mode: str, as_written: str) -> File:
        file = self.drive.open(path, mode)
        if mode == "rb":
            self.allocated += 16 * (self.drive.entry(path).fragments() + len(as_written) // 16)
        return file

    def _print(self, *values: object) -> None:
        print("Serial console:", *values, file=sys.stderr)
