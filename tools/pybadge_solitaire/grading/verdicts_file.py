"""A .verdicts file whole, as a PC writes it. The board's reader is solitaire.books."""

from binascii import crc32
from collections.abc import Iterable

from solitaire.books import BOOK_DEALS

# The games whose solver settles every deal, so that a deal which it does not win is lost.
SETTLED = ("pyramid", "golf", "tripeaks", "relaxed-pyramid")


def pack(winnable: Iterable[int]) -> bytes:
    """A bit for each deal, the first in the lowest, and then the CRC-32 of those bytes."""
    bits = sum(1 << deal - 1 for deal in set(winnable)).to_bytes(BOOK_DEALS // 8, "little")
    return bits + crc32(bits).to_bytes(4, "little")
