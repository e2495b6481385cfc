"""A game's book has two bits for each deal: 0 if no win is known, or else its grade, 1 to 3.

A book with no grades, NAME.wins, has one bit for each.
A game whose every deal is settled also has verdicts: a bit for each, set if it can be won.
"""

from binascii import crc32

from engine import const
from engine.games import GAMES
from engine.verdicts import LOST, UNKNOWN, WINNABLE
from solitaire.stale import is_stale
from solitaire.words import GRADES, UNGRADED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import BinaryIO

BOOK_DEALS = const(32_000)
_PIECE = const(250)  # bytes read at a time: a well-used heap has only small pieces free
_WHOLE = const(0x2144DF1C)  # the CRC-32 of any bytes that end with their own


def _open(kind: int) -> "tuple[BinaryIO, int]":
    """The book, and how many bits it has for each deal."""
    for suffix, bits in ((".book", 2), (".wins", 1)):
        try:
            if not is_stale(kind, suffix):
                return open(f"../games/{GAMES[kind].name}{suffix}", "rb"), bits
        except OSError:  # it has the other, or neither
            pass
    raise OSError


def _read(book: "BinaryIO", bits: int, deal: int) -> int:
    at, shift = divmod((deal - 1) * bits, 8)
    book.seek(at)
    found = (sum(book.read(1)) >> shift) % (1 << bits)  # past the end, nothing is read
    return found if bits > 1 else found * UNGRADED


def first_in_book(kind: int, deals: "Iterable[int]", grade: int = 0) -> int:
    """The first of these deals that is known to be winnable, and of any grade given; or 0."""
    try:
        book, bits = _open(kind)
        with book:
            for deal in deals:
                found = _read(book, bits, deal)
                if found == UNGRADED or (found and grade in (0, found)):
                    return deal
    except OSError:  # a game need not have a book
        pass
    return 0


def grade_of(kind: int, deal: int) -> int | None:
    """A place in GRADES, or UNGRADED: 0 if no win is known, and None with no book that far."""
    try:
        book, bits = _open(kind)
        with book:
            return _read(book, bits, deal) if deal <= BOOK_DEALS else None
    except OSError:
        return None


def kinds_of_deal(kind: int) -> int:
    """How many a game can offer: any deal; then a winnable one; then one of each grade."""
    try:
        book, bits = _open(kind)
    except OSError:
        return 1
    book.close()
    return 1 + len(GRADES) if bits > 1 else 2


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
