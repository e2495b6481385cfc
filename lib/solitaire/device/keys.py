"""The buttons. The first eight are the shift register's key numbers."""

from engine import const

B = const(0)
A = const(1)
START = const(2)
SELECT = const(3)
RIGHT = const(4)
DOWN = const(5)
UP = const(6)
LEFT = const(7)
HOLDING_B = const(8)  # B itself never repeats
NONE = const(-1)


def across(button: int) -> int:
    """1 for Right, -1 for Left, otherwise 0."""
    return (button == RIGHT) - (button == LEFT)


def down(button: int) -> int:
    """1 for Down, -1 for Up, otherwise 0."""
    return (button == DOWN) - (button == UP)
