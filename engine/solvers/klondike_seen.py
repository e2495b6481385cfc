"""The positions that a search has met, in a table of fixed size."""

from engine import const

_KEY = const(4)  # numbers
_ROW = const(16)  # keys. Rows are made when wanted: a well-used heap has only small pieces free.


class Seen:
    """A key has one slot, and pushes out what was there. It is kept whole, so proofs hold."""

    def __init__(self, slots: int) -> None:
        self.slots = slots
        self.rows: list[list[int] | None] = [None] * (slots // _ROW)

    def add(self, key: list[int]) -> bool:
        """Note a position, and say whether it is new."""
        mixed = key[0] % 99991 + key[1] % 99989 * 5 + key[2] % 99971 * 31 + key[3] % 99961 * 97
        number, place = divmod(mixed % self.slots, _ROW)
        row, start = self.rows[number], place * _KEY
        if row is None:
            row = self.rows[number] = [-1] * (_ROW * _KEY)
        if row[start : start + _KEY] == key:
            return False
        row[start : start + _KEY] = key
        return True
