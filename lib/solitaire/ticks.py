"""Milliseconds that wrap, as supervisor.ticks_ms does, first 65.5 seconds after power-on."""


def elapsed(then: int, now: int) -> int:
    return (now - then) & 0x1FFFFFFF
