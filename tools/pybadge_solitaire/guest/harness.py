"""Obeys the host, a step at a time, so that the caller can collect garbage between steps."""

import gc as _gc
import json
import sys

import host  # type: ignore[import-not-found]
import micropython

from . import firmware, meter, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

gc: "Any" = _gc

app: "Any" = None
baseline = 0  # the heap that the interpreter and the stand-ins take
resident = most_resident = 0
fuel = garbage = 0  # of the step just taken
_lazy = False  # collect only when that could show a new `most_resident`
_pools = None
_stepped = False
_until = 0
_level = -1


def start() -> None:
    firmware.install()
    sys.path[:] = ["", "/", "/lib"]
    gc.disable()
    meter.calibrate()


def advance() -> bool:
    """Take one step or one command. True if there is then garbage to collect."""
    global _level
    if firmware.clock < _until or (_level >= 0 and _busy()):
        app.step() if _lazy else _measure(app.step)
        firmware.clock += probe.STEP_MS
        if _lazy:
            return _is_fuller_than_ever()
        return bool(garbage or meter.on or meter.collections or getattr(app, "loading", None))
    _level = -1
    if firmware.crashed:
        raise SystemExit(1)
    words = host.call("ready", "").split()
    _obey(words[0], [int(word) for word in words[1:]])
    if _lazy and words[0] == "look":
        return _is_fuller_than_ever()
    return words[0] not in ("key", "run", "settle")  # these leave next to nothing


def _is_fuller_than_ever() -> bool:
    return bool(gc.mem_alloc() - baseline > most_resident)


def _busy() -> bool:
    return probe.busy(app, _level) or bool(firmware.events.waiting)


def _obey(command: str, numbers: "list[int]") -> None:
    global _until, _level, baseline, most_resident, _pools, _lazy
    if command == "key":
        firmware.events.waiting.append(numbers[0])
    elif command == "run":
        _until = firmware.clock + numbers[0]
    elif command == "skip":
        firmware.clock += numbers[0]
    elif command == "settle":
        _level = numbers[0]
    elif command == "look":
        host.call("answer", json.dumps(probe.look(app)))
    elif command == "game":
        _measure(app.start_game, *numbers)
    elif command == "meter":
        meter.on = bool(numbers[0])
    elif command == "lazy":
        _lazy = True
    elif command == "heap":
        host.call("answer", json.dumps([resident, most_resident]))
    elif command == "baseline":
        baseline += resident
        most_resident = 0
        host.call("answer", str(baseline))
    elif command == "names":
        micropython.qstr_info()  # type: ignore[attr-defined]
    elif command == "pad":
        for number in range(*numbers):
            hasattr(meter, f"#{number}")
    elif command == "pools":
        _pools = bytearray(numbers[0])
    elif command == "boot":
        _measure(_boot)
        firmware.clock += probe.STEP_MS
    else:
        raise SystemExit


def _boot() -> None:
    global app
    app = __import__("code").app


def _measure(work: "Any", *numbers: int) -> None:
    global fuel, garbage, _stepped
    meter.unbilled = meter.pixels = meter.native_us = meter.collections = meter.saves = 0
    before = gc.mem_alloc()
    began = meter.fuel_now() if meter.on else 0
    work(*numbers) if numbers else work()  # unpacking allocates
    fuel = (meter.fuel_now() - began & meter.MASK) - meter.unbilled if meter.on else 0
    garbage = gc.mem_alloc() - before
    _stepped = True


def collected(began: int) -> None:
    """Note what is left, and report the step: every one while metered, or else the large ones."""
    global resident, most_resident, _stepped
    collection_fuel = meter.fuel_now() - began & meter.MASK
    before, resident = resident, gc.mem_alloc() - baseline
    most_resident = max(most_resident, resident)
    if _stepped and (meter.on or garbage > 1024):
        step = [fuel, garbage, meter.pixels, meter.native_us, meter.collections, meter.saves]
        step += [before, resident, collection_fuel, bool(getattr(app, "loading", None))]
        host.call("step", json.dumps(step))
    _stepped = False
