"""The settings: a byte each, saved in this order."""

from engine import const

_GAMES = const(16)  # that a save has places for

SOUND = const(0)
LIGHTS = const(1)
BRIGHTNESS = const(2)  # 0 to 4
ANIMATION = const(3)
SUIT_COLOURS = const(4)  # 0 as the game likes, 1 two, 2 four
WELCOMED = const(5)  # the buttons have been shown
THEME = const(6)  # as drawing.themes numbers them
NEW_DEALS = const(7)  # the first of one for each game: 0 any, 1 winnable, or else 1 + a grade
SAVED_SETTINGS = const(NEW_DEALS + _GAMES)
READOUT = const(SAVED_SETTINGS)  # lasts until power-off

TWO_COLOURS = const(0)
FOUR_COLOURS = const(1)
PAIRED_COLOURS = const(2)  # two; or if four are asked for, a warm pair and a cold pair

DEFAULTS = b"\1\1\3\1\0\0\0" + b"\1" * _GAMES + b"\0"
CHOICES = b"\2\2\5\2\3\2\xff" + b"\5" * _GAMES  # how many values each saved one can take


def suit_colours(settings: bytearray, liking: int) -> int:
    """Given what the game would like."""
    if not settings[SUIT_COLOURS]:
        return FOUR_COLOURS if liking == FOUR_COLOURS else TWO_COLOURS
    if settings[SUIT_COLOURS] == 1:
        return TWO_COLOURS
    return PAIRED_COLOURS if liking == PAIRED_COLOURS else FOUR_COLOURS
