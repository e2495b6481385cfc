"""The settings: a byte each, saved in this order."""

from engine import const

SOUND = const(0)
LIGHTS = const(1)
BRIGHTNESS = const(2)  # 0 to 4
ANIMATION = const(3)
SUIT_COLOURS = const(4)  # 0 as the game likes, 1 two, 2 four
NEW_DEALS = const(5)  # 0 any, 1 winnable, or else 1 + a grade
WELCOMED = const(6)  # the buttons have been shown
THEME = const(7)  # as drawing.themes numbers them
SAVED_SETTINGS = const(8)
READOUT = const(8)  # lasts until power-off

TWO_COLOURS = const(0)
FOUR_COLOURS = const(1)
PAIRED_COLOURS = const(2)  # two; or if four are asked for, a warm pair and a cold pair

DEFAULTS = b"\1\1\3\1\0\1\0\0\0"
CHOICES = b"\2\2\5\2\3\5\2\xff"  # how many values each saved one can take


def suit_colours(settings: bytearray, liking: int) -> int:
    """Given what the game would like."""
    if not settings[SUIT_COLOURS]:
        return FOUR_COLOURS if liking == FOUR_COLOURS else TWO_COLOURS
    if settings[SUIT_COLOURS] == 1:
        return TWO_COLOURS
    return PAIRED_COLOURS if liking == PAIRED_COLOURS else FOUR_COLOURS
