"""The board's reading of a book."""

import io

import pytest

from pybadge_solitaire.grading.book_file import pack
from solitaire import books

GRADES = {2: 3, 3: 1, 4: 2, 5: 1, 32_000: 3}


@pytest.fixture
def drive(monkeypatch):
    files = {"../games/pyramid.book": pack(GRADES)}

    def opened(path, mode):
        if path not in files:
            raise OSError(2)
        return io.BytesIO(files[path])

    monkeypatch.setattr(books, "open", opened, raising=False)
    return files


def test_a_deal_has_its_grade_or_none(drive):
    for deal in (*range(1, 9), 31_999, 32_000, 32_001, 999_999):
        assert books.grade_of(0, deal) == (GRADES.get(deal, 0) if deal <= 32_000 else None)


def test_the_first_deal_of_a_grade_or_of_any(drive):
    assert [books.first_in_book(0, range(1, 9), grade) for grade in range(4)] == [2, 3, 4, 2]
    assert books.first_in_book(0, (1, 6, 32_001)) == books.first_in_book(0, (3, 5), 2) == 0


def test_a_book_that_is_missing_or_cut_short_has_no_such_deal(drive):
    assert books.grade_of(1, 2) is None and books.first_in_book(1, range(1, 9)) == 0
    drive["../games/pyramid.book"] = pack(GRADES)[:1]
    assert books.grade_of(0, 5) == books.first_in_book(0, (5,)) == 0
