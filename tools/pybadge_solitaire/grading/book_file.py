"""A .book or .wins file whole, as a PC has it. The board's reader is solitaire.books."""

from collections.abc import Mapping

from solitaire.books import BOOK_DEALS

_GRADE_BITS = 2  # for each deal, the first in the lowest bits; with no grades, 1


def pack(grades: Mapping[int, int], bits: int = _GRADE_BITS) -> bytes:
    book = bytearray(BOOK_DEALS * bits // 8)
    for deal, grade in grades.items():
        index, shift = divmod((deal - 1) * bits, 8)
        book[index] |= grade << shift
    return bytes(book)


def unpack(book: bytes, bits: int = _GRADE_BITS) -> dict[int, int]:
    """The grade of each deal that is in the book."""
    grades = {}
    for deal in range(1, len(book) * 8 // bits + 1):
        index, shift = divmod((deal - 1) * bits, 8)
        if grade := (book[index] >> shift) % (1 << bits):
            grades[deal] = grade
    return grades
