"""A .book file whole, as a PC reads and writes it. The board's reader is solitaire.books."""

from collections.abc import Mapping

from solitaire.books import BOOK_DEALS

# A byte holds the grades of four deals, the first in its lowest bits.
_GRADE_BITS = 2
_DEALS_A_BYTE = 8 // _GRADE_BITS


def _place(deal: int) -> tuple[int, int]:
    """The byte that has a deal's grade, and how far the grade is shifted there."""
    index, within = divmod(deal - 1, _DEALS_A_BYTE)
    return index, within * _GRADE_BITS


def pack(grades: Mapping[int, int]) -> bytes:
    book = bytearray(BOOK_DEALS // _DEALS_A_BYTE)
    for deal, grade in grades.items():
        index, shift = _place(deal)
        book[index] |= grade << shift
    return bytes(book)


def unpack(book: bytes) -> dict[int, int]:
    """The grade of each deal that is in the book."""
    grades = {}
    for deal in range(1, len(book) * _DEALS_A_BYTE + 1):
        index, shift = _place(deal)
        if grade := (book[index] >> shift) % (1 << _GRADE_BITS):
            grades[deal] = grade
    return grades
