"""The firmware keeps every name for good, and past 1,260 needs a further table of them.

Three families of game stay below that. The table is 7.7 KB in one piece, which a heap has only
while the game is being switched. So on the way to a fourth, spare names make the firmware take it.
"""

from engine import const

_MOST_FAMILIES = const(3)
_ROOM = const(9000)  # bytes
_SPARE_NAMES = const(520)  # enough to follow those of three tables


class Names:
    def __init__(self) -> None:
        self._families: list[str] = []
        self._is_due = self._is_done = False

    def meet(self, family: str) -> None:
        if family not in self._families:
            self._families.append(family)

    def look_for_room(self) -> None:
        """Before a collection, which frees that room again."""
        if len(self._families) > _MOST_FAMILIES and not self._is_done:
            try:
                self._is_due = bool(bytearray(_ROOM))
            except MemoryError:  # perhaps at the next switch
                pass

    def take_room(self) -> None:
        for number in range(_SPARE_NAMES if self._is_due else 0):
            hasattr(None, bytes((65 + number // 26, 97 + number % 26)).decode())
        self._is_done, self._is_due = self._is_done or self._is_due, False
