"""The settings: a byte each, saved in this order."""

from engine import const

SOUND = const(0)
LIGHTS = const(1)
BRIGHTNESS = const(2)  # 0 to 4
ANIMATION = const(3)
SUIT_COLOURS = const(4)  # 0 as the game likes, 1 two, 2 four
NEW_DEALS = const(5)  # 0 any, 1 winnable, or else 1 + a grade
WELCOMED = const(6)  # the buttons have been shown
SAVED_SETTINGS = const(7)
READOUT = const(7)  # lasts until power-off

DEFAULTS = b"\1\1\3\1\0\0\0\0"
CHOICES = b"\2\2\5\2\3\5\2"  # how many values each saved one can take


def four_colours(settings: bytearray, by_default: bool) -> bool:
    return settings[SUIT_COLOURS] == 2 if settings[SUIT_COLOURS] else by_default
