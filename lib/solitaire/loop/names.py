"""The firmware keeps every name for good, and past 1,260 needs a further table of them.

Three games stay below that. The table is 7.7 KB in one piece, which a heap in use seldom has. So
the first switch of game that leaves such a piece makes spare names, until the firmware takes it.
"""

import gc

from engine import const

_TABLE = const(7680)  # bytes
_ROOM = const(9000)


def has_room_for_names() -> bool:
    try:
        return bool(bytearray(_ROOM))
    except MemoryError:
        return False


def make_spare_names() -> None:
    for capital in b"ABCDEFGHIJKLMNOPQRSTUVW":  # 598 names: enough to follow one table's
        before = gc.mem_alloc()  # type: ignore[attr-defined]
        for small in b"abcdefghijklmnopqrstuvwxyz":
            hasattr(None, bytes((capital, small)).decode())
        if gc.mem_alloc() - before >= _TABLE:  # type: ignore[attr-defined]
            return
