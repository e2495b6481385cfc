"""Obeys the host, a step at a time, so that the caller can collect garbage between steps."""

import gc as _gc
import json
import sys

import host  # type: ignore[import-not-found]
from micropython import mem_total  # type: ignore[attr-defined]

from . import firmware, graphics, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

gc: "Any" = _gc

app: "Any" = None
_baseline = 0  # the heap that the interpreter and the stand-ins take
_resident = _most_resident = 0
_until = 0
_level = -1


def start() -> None:
    gc.disable()
    firmware.install()
    sys.path[:] = ["", "/", "/lib"]
    # The interpreter's table of names doubles when it is full. It is made large now, uncounted.
    for number in range(2600):
        hasattr(probe, f"#{number}")


def advance() -> bool:
    """Take one step or one command. True if garbage is then to be collected."""
    global _level
    if firmware.clock < _until or (_level >= 0 and _busy()):
        before = mem_total()  # far quicker than mem_alloc
        _step()
        return mem_total() != before and _may_be_fuller_than_ever()
    _level = -1
    if firmware.crashed:
        raise SystemExit(1)
    words = host.call("ready", "").split()
    _obey(words[0], [int(word) for word in words[1:]])
    if words[0] in ("key", "run", "settle"):  # these leave next to nothing
        return False
    return words[0] == "collect" or _may_be_fuller_than_ever()


def collected() -> None:
    global _baseline, _resident, _most_resident
    if app is None:
        _baseline = gc.mem_alloc()
    _resident = gc.mem_alloc() - _baseline
    _most_resident = max(_most_resident, _resident)


def _may_be_fuller_than_ever() -> bool:
    return bool(gc.mem_alloc() - _baseline > _most_resident)


def _busy() -> bool:
    return probe.busy(app, _level) or bool(firmware.events.waiting)


def _step() -> None:
    graphics.pixels_sent = 0  # a running total would outgrow a small integer, and take memory
    app.step()
    firmware.clock += probe.STEP_MS


def _obey(command: str, numbers: "list[int]") -> None:
    global app, _until, _level
    if command == "key":
        firmware.events.waiting.append(numbers[0])
    elif command == "run":
        _until = firmware.clock + numbers[0]
    elif command == "skip":
        firmware.clock += numbers[0]
    elif command == "settle":
        _level = numbers[0]
    elif command == "look":
        _answer(probe.look(app))
    elif command == "game":
        app.start_game(*numbers)
    elif command == "heap":
        _answer([_resident, _most_resident])
    elif command == "cost":
        _answer(_cost_of_a_step())
    elif command == "boot":
        app = __import__("code").app
        firmware.clock += probe.STEP_MS
    elif command == "quit":
        raise SystemExit


def _answer(value: object) -> None:
    host.call("answer", json.dumps(value))


def _cost_of_a_step() -> "tuple[int, int]":
    before = gc.mem_alloc()
    _step()
    return gc.mem_alloc() - before, graphics.pixels_sent
