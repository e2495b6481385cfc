"""Counts what a step costs. The host answers the microsecond clock with the fuel burnt so far."""

import time

fuel_now = time.ticks_us  # type: ignore[attr-defined]
MASK = (1 << 30) - 1

on = False
unbilled = 0  # fuel burnt inside stand-ins
pixels = 0  # sent to the display
native_us = 0  # estimated for work that the firmware does in C
collections = 0  # that the program asked for
saves = 0
_paused_at = 0


def pause() -> None:
    global _paused_at
    if on:
        _paused_at = fuel_now()


def resume() -> None:
    global unbilled
    if on:
        unbilled += fuel_now() - _paused_at & MASK
