"""The rules, scores and solvers, for CircuitPython and CPython alike. No I/O, no pixels."""

VERSION = "3.0.0"


def const(value: int) -> int:
    """Mark a constant. The board's compiler knows this name and inlines the value."""
    return value
