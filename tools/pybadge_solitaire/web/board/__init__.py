"""What a browser gives the game in place of a board. It runs on MicroPython, in the page."""
