"""Code that runs beside the game on the 32-bit interpreter, so it keeps to MicroPython."""
