"""Obeys the host, a step at a time, so that the caller can collect garbage between steps."""

import gc as _gc
import json
import sys

import host  # type: ignore[import-not-found]

from . import firmware, meter, probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

gc: "Any" = _gc

app: "Any" = None
baseline = 0  # the heap that the interpreter and the stand-ins take
resident = most_resident = 0
collection_fuel = 0
_until = 0
_level = -1


def start() -> None:
    firmware.install()
    sys.path[:] = ["", "/", "/lib"]
    gc.disable()


def advance() -> bool:
    """Take one step or one command. True if there is then garbage to collect."""
    global _level
    if firmware.clock < _until or (_level >= 0 and _busy()):
        return _measure(app.step)
    _level = -1
    if firmware.crashed:
        raise SystemExit(1)
    words = host.call("ready", "").split()
    _obey(words[0], [int(word) for word in words[1:]])
    return words[0] not in ("key", "run", "settle")  # these leave next to nothing


def _busy() -> bool:
    return probe.busy(app, _level) or bool(firmware.events.waiting)


def _obey(command: str, numbers: "list[int]") -> None:
    global _until, _level, baseline, most_resident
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
        app.start_game(*numbers)
    elif command == "meter":
        meter.on = bool(numbers[0])
    elif command == "heap":
        host.call("answer", json.dumps([resident, most_resident]))
    elif command == "baseline":
        baseline += resident
        most_resident = 0
        host.call("answer", str(baseline))
    elif command == "boot":
        _measure(_boot)
    else:
        raise SystemExit


def _boot() -> None:
    global app
    app = __import__("code").app


def _measure(work: "Any") -> bool:
    meter.unbilled = meter.pixels = meter.native_us = meter.collections = meter.saves = 0
    before = gc.mem_alloc()
    began = meter.fuel_now() if meter.on else 0
    work()
    fuel = (meter.fuel_now() - began & meter.MASK) - meter.unbilled if meter.on else 0
    garbage = gc.mem_alloc() - before
    firmware.clock += probe.STEP_MS
    if meter.on:
        step = [fuel, garbage, meter.pixels, meter.native_us, meter.collections, meter.saves]
        host.call("step", json.dumps(step + [resident, collection_fuel]))
    return bool(garbage or meter.on or meter.collections or getattr(app, "loading", None))


def collected(began: int) -> None:
    global resident, most_resident, collection_fuel
    collection_fuel = meter.fuel_now() - began & meter.MASK
    resident = gc.mem_alloc() - baseline
    most_resident = max(most_resident, resident)
