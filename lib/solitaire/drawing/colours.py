"""What colours are for. The look in use says what each is: see sprites/themes.txt."""

from engine import const

CLEAR = const(-1)

# The dark ones.
FELT = const(0)
SHADE = const(1)
PANEL = const(2)
HIGHLIGHT = const(3)
TARGET_GAPS = const(4)
CARD_EDGE = const(5)
DIM_EDGE = const(6)
BACK_INK = const(7)
DIM_BACK_INK = const(8)
DIM_BACK_PATTERN = const(9)
INK = const(10)  # the first of five: black, red, green, blue and orange
DIM_INK = const(15)  # the same, on a covered card

# The light ones.
TEXT = const(20)
ACCENT = const(21)
MUTED = const(22)
ALARM = const(23)
CURSOR = const(24)
TARGET = const(25)
MARK = const(26)
CARD = const(27)
DIM_CARD = const(28)
BACK_PATTERN = const(29)
BACK_BORDER = const(30)
DIM_BACK_BORDER = const(31)

# Black and white until a look is read, so that even then an error can be shown.
COLOURS = [0x000000] * TEXT + [0xFFFFFF] * (DIM_BACK_BORDER + 1 - TEXT)
