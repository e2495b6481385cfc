"""The handheld in a browser: a static site that runs the compiled build on MicroPython."""
