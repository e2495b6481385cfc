"""The benchmark's stand-in firmware, with a screen, a speaker, lights and storage that work."""

import builtins
import gc
import random
import sys
from binascii import b2a_base64

from pybadge_solitaire.guest import firmware as stand_ins
from pybadge_solitaire.web.board import graphics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real_open = open

display = graphics.Display()
news: "dict[str, Any]" = {}  # for the page, since it last asked


class Speaker:
    def __init__(self, pin: str) -> None:
        pass

    def play(self, sample: stand_ins.Audio, loop: bool) -> None:
        news["hertz"] = sample.sample_rate // len(sample.source)  # type: ignore[arg-type]

    def stop(self) -> None:
        news["hertz"] = 0


class KeyEvents(stand_ins.EventQueue):
    """Each has the time at which it happened, as a board's do."""

    def __init__(self) -> None:
        super().__init__()
        self._times: list[int] = []

    def add(self, number: int, down: bool, at: int) -> None:
        self.waiting.append(number * 2 + down)
        self._times.append(at)

    def clear(self) -> None:
        self.waiting.clear()
        self._times.clear()

    def get_into(self, event: stand_ins.Event) -> bool:
        if not super().get_into(event):
            return False
        event.timestamp = self._times.pop(0)
        return True


events = KeyEvents()


class SaveFile:
    """Each write in place is one whole record, which the page then keeps."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._at = 0

    def seek(self, offset: int) -> None:
        self._at = offset

    def write(self, record: bytes) -> None:
        with _real_open(self._path, "r+b") as file:
            file.seek(self._at)
            file.write(record)
        news["record"] = as_text(record)


def as_text(record: bytes | memoryview) -> str:
    return b2a_base64(record).decode().strip()


def _open(path: str, mode: str) -> "Any":
    return SaveFile(path) if mode == "r+b" else _real_open(path, mode)


def _light(pin: object, colours: bytes) -> None:
    news["lights"] = list(colours)


def _urandom(count: int) -> bytes:
    return bytes([random.getrandbits(8) for _ in range(count)])


def install() -> None:
    stand_ins.install()
    stand_ins.events = events
    modules: dict[str, Any] = sys.modules
    modules["displayio"] = modules["bitmaptools"] = graphics
    # No mem_free: this heap grows as it needs to.
    modules["gc"] = stand_ins.Module(collect=gc.collect, mem_alloc=gc.mem_alloc)  # type: ignore[attr-defined]
    modules["audioio"].AudioOut = Speaker
    modules["board"].DISPLAY = display
    modules["microcontroller"].nvm = None  # the save file always works here
    modules["neopixel_write"].neopixel_write = _light
    modules["os"].urandom = _urandom
    builtins.open = _open  # type: ignore[assignment]
