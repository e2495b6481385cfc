"""The board: pins, keys, sound, power and the size of the screen. It knows no cards."""
