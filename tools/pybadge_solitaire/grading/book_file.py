"""A .book file whole, as a PC reads and writes it. The board's reader is solitaire.books."""

from collections.abc import Mapping

from solitaire.books import BOOK_DEALS


def pack(grades: Mapping[int, int]) -> bytes:
    book = bytearray(BOOK_DEALS // 4)
    for deal, grade in grades.items():
        book[(deal - 1) // 4] |= grade << (deal - 1) % 4 * 2
    return bytes(book)


def unpack(book: bytes) -> dict[int, int]:
    """The grade of each deal that is in the book."""
    grades = (byte >> shift & 3 for byte in book for shift in (0, 2, 4, 6))
    return {deal: grade for deal, grade in enumerate(grades, 1) if grade}
