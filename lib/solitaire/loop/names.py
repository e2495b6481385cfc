"""The firmware keeps every name for good, and past 1,260 needs a further table of them.

Three games stay below that. The table is 7.7 KB in one piece, which a heap in use seldom has. So
the first switch of game that leaves such a piece makes spare names, until the firmware takes it.
"""

from engine import const

_ROOM = const(9000)  # bytes
_SPARE_NAMES = const(580)  # enough to follow those of one table and its menu


def has_room_for_names() -> bool:
    try:
        return bool(bytearray(_ROOM))
    except MemoryError:
        return False


def make_spare_names() -> None:
    for number in range(_SPARE_NAMES):
        hasattr(None, bytes((65 + number // 26, 97 + number % 26)).decode())
