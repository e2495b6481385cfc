"""Time, and work that is spread over it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def elapsed(then: int, now: int) -> int:
    """Milliseconds between two ticks. Ticks wrap, first 65.5 seconds after power-on."""
    return (now - then) & 0x1FFFFFFF


def advance(steps: "Iterator[None]") -> bool:
    """Run to the next yield. False at the end."""
    for _ in steps:
        return True
    return False
