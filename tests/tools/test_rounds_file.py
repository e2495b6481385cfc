"""pyramid.rounds, which no release may change, and its deals' best lines in pyramid.lines."""

import hashlib
import io
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.game import Game
from pybadge_solitaire.commands import book
from pybadge_solitaire.games.solving import solve
from rig import PYRAMID, ROOT, command, fingerprint_record
from solitaire import rounds
from solitaire.rounds import LINE_RECORD, read_line

ROUNDS = (ROOT / "lib/solitaire/games/pyramid.rounds").read_bytes()
LINES = (ROOT / "lib/solitaire/games/pyramid.lines").read_bytes()
BEST = [tuple(map(int, field.split(b":"))) for field in ROUNDS.split()]


def test_a_round_number_means_the_same_nine_for_ever():
    digest = "d750b36e3d6604407b1f1b30766aebe087099ca496c26f53c1dbb8655a00f4f9"
    assert hashlib.sha256(ROUNDS).hexdigest() == digest


def test_there_are_a_hundred_lines_of_nine_different_deals():
    field = rb"\d{5}:(?:50|35|20)"
    assert re.fullmatch(rb"(?:(?:%b ){8}%b\n){100}" % (field, field), ROUNDS)
    assert len({deal for deal, _ in BEST if 1 <= deal <= 32_000}) == 900


def test_a_sample_of_the_best_scores_is_what_the_solver_gives_by_a_win(size):
    for deal, best in random.Random(1).sample(BEST, size(3, 900)):
        game = Game(PYRAMID.rules, deal)
        search = solve(PYRAMID, game, "score")
        for move in search.line:
            game.play(move)
        assert (search.verdict, game.status(), game.position.score()) == ("winnable", "won", best)


@pytest.fixture
def drive(monkeypatch):
    held = {"pyramid.lines": LINES}

    def opened(path, mode):
        name = path.removeprefix("../games/")
        if name not in held:
            raise OSError(2)
        return io.BytesIO(held[name])

    monkeypatch.setattr(rounds, "open", opened, raising=False)
    return held


def test_every_line_wins_its_deal_with_the_best_score(drive):
    assert len(LINES) == len(BEST) * LINE_RECORD
    for index, (deal, best) in enumerate(BEST):
        game = Game(PYRAMID.rules, deal)
        for move in read_line(index // 9 + 1, index % 9):
            game.play(move)
        assert (game.status(), game.position.score()) == ("won", best), deal


def test_a_place_outside_the_rounds_has_no_line(drive):
    assert {read_line(*at) for at in ((0, 0), (101, 0), (2, -1), (1, 9))} == {b""}


def test_a_damaged_line_is_none_and_spares_its_neighbour(drive):
    second = read_line(1, 1)
    for at in range(LINE_RECORD):
        drive["pyramid.lines"] = LINES[:at] + bytes((LINES[at] ^ 1,)) + LINES[at + 1 :]
        assert read_line(1, 0) == b"" and read_line(1, 1) == second != b""


def test_a_file_that_is_missing_short_zeroed_or_shifted_has_no_line(drive):
    for data in (b"", LINES[: LINE_RECORD - 1], bytes(len(LINES)), LINES[LINE_RECORD:]):
        drive["pyramid.lines"] = data
        assert read_line(1, 0) == read_line(100, 8) == b""
    drive.clear()
    assert read_line(1, 0) == b""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(book, "checkout", lambda: tmp_path)
    monkeypatch.setattr(book, "ProcessPoolExecutor", lambda: ThreadPoolExecutor(1))
    (tmp_path / "lib/solitaire/games").mkdir(parents=True)
    return tmp_path / "lib/solitaire/games"


def test_book_remakes_the_lines_as_shipped_and_leaves_the_rounds_alone(folder, size):
    count = size(4, 900)
    (folder / "pyramid.rounds").write_bytes(ROUNDS[: count * 9])
    result = command("book", "pyramid", "--lines")
    assert result.status == 0 and f"{count} lines" in result.err
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        "fingerprints.json": fingerprint_record("pyramid.lines"),
        "pyramid.lines": LINES[: count * LINE_RECORD],
        "pyramid.rounds": ROUNDS[: count * 9],
    }


def test_book_refuses_lines_that_it_cannot_make(folder):
    assert command("book", "golf", "--lines").refused("pyramid")
    assert command("book", "pyramid", "--lines", "--verdicts").refused("--lines")
    assert command("book", "pyramid", "--lines").refused("pyramid.rounds")
    for text, cause in (("", "damaged"), ("25881", "damaged"), ("17492:50", "deal 17492")):
        (folder / "pyramid.rounds").write_text(text)
        assert command("book", "pyramid", "--lines").refused(cause)
    assert not (folder / "pyramid.lines").exists()
