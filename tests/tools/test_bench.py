"""The benchmark's own accounting, on programs small enough to reckon by hand."""

import textwrap
from types import SimpleNamespace

import pytest

from pybadge_solitaire.bench import budgets, hints, memory
from pybadge_solitaire.bench.wasm import GuestError, WasmBoard
from pybadge_solitaire.checks.memory import check_memory
from pybadge_solitaire.checks.problem import ProblemError
from rig import ACES_HIGH, PYRAMID, command

PRELUDE = """
import board
from displayio import Bitmap, Group, Palette, TileGrid
bitmap, colours = Bitmap(8, 8, 2), Palette(2)
work = []
class app:
    def step():
        work.pop(0)()
"""


def program(*bodies):
    """Each body is one step."""
    code = PRELUDE
    for body in bodies:
        code += f"def part():\n{textwrap.indent(body, ' ')}\nwork.append(part)\n"
    return WasmBoard({"code.py": code.encode()})


def test_what_lives_between_two_steps_is_counted_and_garbage_is_not():
    bodies = ("app.kept = bytes(20_000)", "app.kept = None", "bytes(150_000)")
    with program(*bodies) as board:
        before = board.power_on().heap()[0]
        board.run(30)
        now, most = board.heap()
    assert now == pytest.approx(before, abs=300)
    assert most == pytest.approx(before + 20_000, abs=300)


def test_a_step_that_allocates_or_draws_is_seen():
    with program("pass", "bytes(1000)", "board.DISPLAY.refresh()") as board:
        board.power_on()
        nothing, allocating, drawing = (board.cost_of(10) for _ in range(3))
    assert (nothing, drawing) == ((0, 0), (0, 160 * 128))
    assert 1000 <= allocating[0] < 1100


def test_a_program_that_fails_is_reported_with_its_console():
    with program("1 / 0") as board, pytest.raises(GuestError, match="ZeroDivisionError"):
        board.power_on().run(10)


def test_check_fails_a_game_that_keeps_too_much(monkeypatch):
    over = SimpleNamespace(resident_bytes=budgets.RESIDENT_LIMIT + 1)
    monkeypatch.setattr("pybadge_solitaire.checks.memory.drive_files", dict)
    monkeypatch.setattr("pybadge_solitaire.checks.memory.soak", lambda *_, **__: over)
    with pytest.raises(ProblemError, match="bytes resident, against a limit"):
        check_memory(ACES_HIGH)


@pytest.mark.parametrize(
    ("worse", "status", "words"),
    [
        ({}, 0, ""),
        ({"hint_proved_share": 0.8}, 0, "Aims missed: hint_proved_share"),
        (
            {"source_resident_bytes": budgets.RESIDENT_LIMIT + 1},
            1,
            "Over a hard limit: source_resident_bytes",
        ),
        ({"idle_bytes": 1, "idle_pixels": 1}, 1, "Over a hard limit: idle_bytes, idle_pixels"),
    ],
)
def test_only_a_hard_limit_fails_the_benchmark(monkeypatch, worse, status, words):
    figures = budgets.LIMITS | budgets.LEAST | worse
    monkeypatch.setattr("pybadge_solitaire.commands.bench.measure", lambda short: figures)
    result = command("bench", "--short", "--json")
    assert (result.status, result.err.strip()) == (status, words)


@pytest.mark.parametrize(
    ("making", "real"),
    [
        ("TileGrid(bitmap, pixel_shader=colours, width=2, height=2)", 96),
        ("Group()", 80),
        ("Palette(4)", 16 + 64),
        ("Bitmap(32, 4, 2)", 48 + 16),
    ],
)
def test_a_stand_in_takes_about_the_memory_of_the_real_thing(making, real):
    with program(f"app.kept = [{making} for _ in range(50)]") as board:
        before = board.power_on().heap()[0]
        board.run(10)
        assert real <= (board.heap()[0] - before) / 50 <= real + 32


def test_a_hint_counts_as_proved_only_within_the_boards_limit(monkeypatch):
    monkeypatch.setattr(hints, "HINT_POSITIONS", 10)
    usual = hints.proved_share(PYRAMID)["hint_proved_share"]
    monkeypatch.setattr(PYRAMID.solver, "HINT_LIMIT", 2)
    assert hints.proved_share(PYRAMID)["hint_proved_share"] < 0.9 <= usual


def test_the_hand_copy_is_our_source_the_linked_folder_and_compiled_libraries():
    drive = memory.hand_copy_files()
    assert not any(path.endswith("files.txt") for path in drive)
    for path in (path for path in drive if path.endswith((".py", ".mpy"))):
        assert path.endswith(".mpy") == path.startswith(("lib/adafruit_", "lib/solitaire/linked/"))
