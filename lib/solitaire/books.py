"""A game's book has two bits for each deal: 0 if no win is known, or else its grade, 1 to 3.

A game whose every deal is settled also has verdicts: a bit for each, set if it can be won.
"""

from binascii import crc32

from engine import const
from engine.games import GAMES
from engine.verdicts import LOST, UNKNOWN, WINNABLE
from solitaire.stale import is_stale
from solitaire.words import GRADES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

BOOK_DEALS = const(32_000)
_BITS = const(2)
_DEALS_A_BYTE = const(4)
_PIECE = const(250)  # bytes read at a time: a well-used heap has only small pieces free
_WHOLE = const(0x2144DF1C)  # the CRC-32 of any bytes that end with their own


def _open(kind: int) -> "BinaryIO":
    if is_stale(kind, ".book"):
        raise OSError  # as if it had none
    return open(f"../games/{GAMES[kind].name}.book", "rb")


def _read(book: "BinaryIO", deal: int) -> int:
    at, place = divmod(deal - 1, _DEALS_A_BYTE)
    book.seek(at)
    byte = sum(book.read(1))  # past the end, nothing is read
    return (byte >> place * _BITS) % len(GRADES)


def first_in_book(kind: int, deals: "Iterable[int]", grade: int = 0) -> int:
    """The first of these deals that is known to be winnable, and of any grade given; or 0."""
    try:
        with _open(kind) as book:
            for deal in deals:
                found = _read(book, deal)
                if found and grade in (0, found):
                    return deal
    except OSError:  # a game need not have a book
        pass
    return 0


def grade_of(kind: int, deal: int) -> int | None:
    """A place in GRADES: 0 if no win is known, and None if there is no book that far."""
    try:
        with _open(kind) as book:
            return _read(book, deal) if deal <= BOOK_DEALS else None
    except OSError:
        return None


def verdict_of(kind: int, deal: int) -> str:
    """Of a deal's opening. Only verdicts that pass their check can call it LOST."""
    if not 1 <= deal <= BOOK_DEALS:
        return UNKNOWN
    if grade_of(kind, deal):
        return WINNABLE
    if is_stale(kind, ".verdicts"):
        return UNKNOWN
    at, place = divmod(deal - 1, 8)
    try:
        with open(f"../games/{GAMES[kind].name}.verdicts", "rb") as file:
            checksum = 0
            while piece := file.read(_PIECE):
                checksum = crc32(piece, checksum)
            file.seek(at)
            byte = file.read(1)
    except OSError:  # most games have none
        return UNKNOWN
    if checksum != _WHOLE or not byte:
        return UNKNOWN
    return WINNABLE if byte[0] >> place & 1 else LOST
