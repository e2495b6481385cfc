"""The firmware keeps every name for good, and past 1,260 needs a further table of them.

Three families of game stay below that. The table is 7.7 KB in one piece, which a heap has only
while the game is being switched. So on the way to a fourth, spare names make the firmware take it.
"""

from engine import const

_ROOM = const(9000)  # bytes
_SPARE_NAMES = const(470)  # enough to follow those of two tables and their menus


def has_room() -> bool:
    """Ask before a collection, which frees that room again."""
    try:
        return bool(bytearray(_ROOM))
    except MemoryError:  # perhaps at the next switch
        return False


def make_names() -> None:
    for number in range(_SPARE_NAMES):
        hasattr(None, bytes((65 + number // 26, 97 + number % 26)).decode())
