"""The benchmark on CircuitPython's own firmware, in the emulator."""

PARTS = ("margin", "heap", "times", "profile", "hints", "idle")  # the longest jobs first
NEED_SYMBOLS = ("heap", "profile")
PRESSES = 1500  # for the margin and the heap, unless told otherwise
