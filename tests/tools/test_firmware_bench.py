"""What the benchmark on the firmware does that needs no firmware."""

from itertools import islice

import pytest

from pybadge_solitaire.bench.firmware.measure import Report
from pybadge_solitaire.emulator.random_presses import random_presses
from rig import Board, command


def test_the_random_presses_come_to_every_screen_in_the_menu():
    board, seen = Board.at(), set()
    for button, milliseconds in islice(random_presses(1), 1500):
        board.driver.tap(button)
        board.run(milliseconds - 40)
        board.settle(0)
        seen.add(board.screen)
    pages = "deal_number games rounds turned rules statistics settings credits"
    assert seen >= {"table", "menu", *pages.split()}


@pytest.mark.parametrize(
    ("figures", "status", "words"),
    [
        ({"margin_bytes": 16_384, "undo_ms": 90.2}, 0, ""),
        ({"margin_bytes": 8192, "undo_ms": 91}, 0, "Aims missed: margin_bytes, undo_ms"),
        ({"margin_bytes": 6144}, 1, "Over a hard limit: margin_bytes"),
    ],
)
def test_only_too_small_a_margin_fails_it(monkeypatch, figures, status, words):
    report = Report(figures, {"golf": figures}, {"menu": 100.2})
    monkeypatch.setattr("pybadge_solitaire.commands.bench.measure_firmware", lambda *_: report)
    result = command("bench", "--firmware", "any.uf2")
    assert result.status == status and result.err.strip().endswith(words)
    assert "golf" in result.out and "none has been checked against a board" in result.out


def test_each_figure_is_the_worst_of_the_games():
    report = Report({"menu_ms": 100, "undo_ms": 50}, screens={"menu": 100})
    report.add(Report({"menu_ms": 90, "undo_ms": 60}, screens={"menu": 90, "rules": 600}))
    assert report.figures == {"menu_ms": 100, "undo_ms": 60}
    assert report.screens == {"menu": 100, "rules": 600}


@pytest.mark.parametrize("arguments", ["--part times", "--presses 5", "--firmware x.uf2 --short"])
def test_options_that_do_not_go_together_are_refused(arguments):
    assert command("bench", *arguments.split()).refused("--firmware")
