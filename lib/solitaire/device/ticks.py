"""Time."""

from engine import const

DOUBLE_TAP_MS = const(500)  # between the presses of the slowest
_LONGEST_QUEUED_MS = const(10_000)


def elapsed(then: int, now: int) -> int:
    """Milliseconds between two ticks. Ticks wrap, first 65.5 seconds after power-on."""
    return (now - then) & 0x1FFFFFFF


def within(then: int, at: int, milliseconds: int) -> bool:
    """Whether an event came that soon after a moment, or came before it and was queued."""
    return elapsed(then, at + _LONGEST_QUEUED_MS) < _LONGEST_QUEUED_MS + milliseconds
