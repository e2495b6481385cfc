"""A PyBadge in software, on which CircuitPython's own firmware runs. See docs/emulator.md."""
