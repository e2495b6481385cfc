"""Time."""


def elapsed(then: int, now: int) -> int:
    """Milliseconds between two ticks. Ticks wrap, first 65.5 seconds after power-on."""
    return (now - then) & 0x1FFFFFFF
