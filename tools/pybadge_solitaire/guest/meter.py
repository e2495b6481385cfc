"""Counts what a step costs. The host answers the microsecond clock with the fuel burnt so far."""

import time

fuel_now = time.ticks_us  # type: ignore[attr-defined]
MASK = (1 << 30) - 1
SECTOR_US = 250  # to read 512 bytes of flash

on = False
unbilled = 0  # fuel burnt inside stand-ins
pixels = 0  # sent to the display
native_us = 0  # estimated for work that the firmware does in C
collections = 0  # that the program asked for
saves = 0
overhead = 0  # fuel by which a call of a stand-in, even paused, exceeds a native call
_paused_at = 0


def pause() -> None:
    global _paused_at
    if on:
        _paused_at = fuel_now()


def resume() -> None:
    global unbilled
    if on:
        unbilled += (fuel_now() - _paused_at & MASK) + overhead


def calibrate() -> None:
    global on, overhead, unbilled

    def work(value: int) -> None:
        pause()
        resume()

    on = True
    fuel = []
    for function in (work, work, abs):  # the first call fills the interpreter's caches
        unbilled = 0
        began = fuel_now()
        function(0)
        fuel.append((fuel_now() - began & MASK) - unbilled)
    on, overhead = False, fuel[1] - fuel[2]
