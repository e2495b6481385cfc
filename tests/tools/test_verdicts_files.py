"""The .verdicts files, as the board reads them and as `book --verdicts` writes them."""

import csv
import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.game import Game
from engine.verdicts import LOST, UNKNOWN, WINNABLE
from pybadge_solitaire.commands import book
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.games.solving import solve
from pybadge_solitaire.grading.verdicts_file import SETTLED, pack
from rig import DATA, KINDS, PYRAMID, ROOT, command, files, fingerprint_record, grades
from solitaire import books
from solitaire.books import BOOK_DEALS, verdict_of

FOLDER = "lib/solitaire/games/"
WINS = {"pyramid": 21_175, "golf": 14_435, "tripeaks": 30_996, "relaxed-pyramid": 26_506}
every_settled = pytest.mark.parametrize("kind", [kind_named(name) for name in SETTLED], ids=SETTLED)


@pytest.fixture
def drive(monkeypatch):
    held = {f"../games/{path.name}": path.read_bytes() for path in (ROOT / FOLDER).glob("*.*")}

    def opened(path, mode):
        if path not in held:
            raise OSError(2)
        return io.BytesIO(held[path])

    monkeypatch.setattr(books, "open", opened, raising=False)
    return held


def shipped(kind):
    return (ROOT / FOLDER / f"{kind.stem}.verdicts").read_bytes()


def winnable(data):
    return {at + 1 for at in range(BOOK_DEALS) if data[at // 8] >> at % 8 & 1}


@every_settled
def test_they_agree_with_exhaustive_search(kind, drive):
    name, column = ("verdicts", "pyramid_win") if kind == PYRAMID else ("more-verdicts", kind.stem)
    rows = list(csv.DictReader((DATA / f"{name}.csv").read_text().splitlines()))
    assert len(rows) >= 200
    for row in rows:
        assert verdict_of(kind.index, int(row["deal"])) == {"1": WINNABLE, "0": LOST}[row[column]]


@every_settled
def test_a_file_has_its_count_of_wins_and_every_deal_of_the_book(kind):
    wins = winnable(shipped(kind))
    assert len(wins) == WINS[kind.name] and wins > set(grades(kind))
    assert pack(wins) == shipped(kind)


@every_settled
def test_a_sample_from_outside_the_book_is_what_the_solver_gives(kind, drive, size):
    wins = winnable(shipped(kind))
    for deals in (wins - set(grades(kind)), set(range(1, BOOK_DEALS + 1)) - wins):
        for deal in random.Random(1).sample(sorted(deals), size(1, 15)):
            assert verdict_of(kind.index, deal) == solve(kind, Game(kind.rules, deal)).verdict, deal


def test_no_other_game_calls_a_deal_lost(drive, size):
    for kind in (kind for kind in KINDS if kind.name not in SETTLED):
        assert f"../games/{kind.stem}.verdicts" not in drive
        for deal in range(1, size(300, BOOK_DEALS) + 1):
            assert verdict_of(kind.index, deal) == (WINNABLE if deal in grades(kind) else UNKNOWN)


def test_the_first_and_last_bits_and_the_deals_beyond(drive):
    del drive["../games/pyramid.book"]
    drive["../games/pyramid.verdicts"] = pack((1, 9, BOOK_DEALS))
    assert [verdict_of(0, deal) for deal in (1, 9, BOOK_DEALS)] == [WINNABLE] * 3
    assert [verdict_of(0, deal) for deal in (2, 8, 10, BOOK_DEALS - 1)] == [LOST] * 4
    assert [verdict_of(0, deal) for deal in (0, BOOK_DEALS + 1, 999_999)] == [UNKNOWN] * 3


DAMAGE = {
    "missing": lambda data: None,
    "empty": lambda data: b"",
    "short": lambda data: data[:-1],
    "half": lambda data: data[:2000],
    "long": lambda data: data + b"\0",
    "zeroed": lambda data: bytes(len(data)),
    "one bit": lambda data: data[:3000] + bytes((data[3000] ^ 1,)) + data[3001:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_file_that_is_not_whole_leaves_only_what_the_book_knows(drive, damage):
    path, deals = "../games/pyramid.verdicts", range(1, 60)
    assert LOST in {verdict_of(0, deal) for deal in deals}
    if (data := DAMAGE[damage](drive.pop(path))) is not None:
        drive[path] = data
    for deal in deals:
        assert verdict_of(0, deal) == (WINNABLE if deal in grades(PYRAMID) else UNKNOWN)


@pytest.mark.parametrize("source", [False, True])
def test_a_build_has_the_verdicts_and_the_best_lines(source):
    for name in [f"{kind_named(name).stem}.verdicts" for name in SETTLED] + ["pyramid.lines"]:
        assert files(source=source)[FOLDER + name] == (ROOT / FOLDER / name).read_bytes()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Of a checkout in which `book` takes five deals."""
    monkeypatch.setattr(book, "checkout", lambda: tmp_path)
    monkeypatch.setattr(book, "ProcessPoolExecutor", lambda: ThreadPoolExecutor(1))
    monkeypatch.setattr(book, "BOOK_DEALS", 5)
    (tmp_path / FOLDER).mkdir(parents=True)
    return tmp_path / FOLDER


def test_book_writes_the_verdicts_and_nothing_else(folder):
    result = command("book", "relaxed-pyramid", "--verdicts")
    wins = winnable(shipped(kind_named("relaxed-pyramid"))) & {1, 2, 3, 4, 5}
    assert result.status == 0 and f"{len(wins)} of 5 deals" in result.err
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        "fingerprints.json": fingerprint_record("relaxed_pyramid.verdicts"),
        "relaxed_pyramid.verdicts": pack(wins),
    }


def test_book_writes_no_verdict_that_is_not_proved(folder, monkeypatch):
    assert command("book", "klondike", "--verdicts").refused("tripeaks")
    monkeypatch.setattr(kind_named("golf").solver, "PC_LIMIT", 1)
    assert command("book", "golf", "--verdicts").refused("cannot settle deal")
    assert not list(folder.iterdir())
