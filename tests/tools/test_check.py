"""The `check` command, and the faults that each of its steps must find."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from engine import freecell, golf
from pybadge_solitaire.bench import plays, soak
from pybadge_solitaire.checks.board_python import lacking
from pybadge_solitaire.checks.problem import ProblemError
from pybadge_solitaire.checks.rules import check_rules
from pybadge_solitaire.checks.table import check_pages, check_table
from pybadge_solitaire.commands import check
from pybadge_solitaire.drive.contents import source_files
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation import Notation
from pybadge_solitaire.notation import golf as golf_notation
from rig import command, files, kind_named

GOLF = kind_named("golf")


def scan(line):
    head = "def f(self, given: bytearray, cards: 'list[int]'):"
    code = f"{head}\n    self.trail = bytearray()\n    {line}\n"
    return lacking({"engine/mine.py": code.encode()})


def test_the_board_code_uses_nothing_that_the_board_lacks():
    assert lacking(source_files()) == []


@pytest.mark.parametrize(
    "line",
    [
        "self.trail.pop()",
        "given.insert(0, 1)",
        "given.index(3)",
        "mine = bytearray(4); del mine[0]",
        "3 in given",
        "given[::2]",
        "cards[::2] = cards",
        "import itertools",
        "from typing import Any",
        "from random import shuffle",
        "struct.Struct('B')",
        "[*cards]",
        "{**self.more}",
        "f'{f\"{given}\"}'",
        "lambda a, /: a",
        "match given:\n        case 1: pass",
        "next(cards, 0)",
        "zip(cards, given, strict=True)",
        "str(given).zfill(2)",
    ],
)
def test_the_scan_gives_the_file_and_line(line):
    (found,) = scan(line)
    assert found.startswith("engine/mine.py, line 3: the board lacks ")


@pytest.mark.parametrize(
    "line",
    ["cards.pop()", "cards[::2]", "b'a' in given", "a, *b = cards", "if TYPE_CHECKING: import abc"],
)
def test_the_scan_passes_what_the_board_has(line):
    assert scan(line) == []


def test_check_stops_at_an_inherited_bytearray_that_is_popped(monkeypatch):
    mine = {"engine/mine.py": b"def take_back(self):\n    self.trail.pop()\n"}
    monkeypatch.setattr(check, "source_files", lambda: source_files() | mine)
    result = command("check", "golf")
    assert result.status == 1
    assert result.out == "Python: FAILED\nengine/mine.py, line 2: the board lacks bytearray.pop\n"


def test_an_undo_that_leaves_a_trace_is_found(monkeypatch):
    monkeypatch.setattr(golf.Rules, "take_back", lambda self, move: self.waste.pop())
    with pytest.raises(ProblemError, match="taking back .* changed, after `replay golf --deal 1`"):
        check_rules(GOLF)


def test_gains_that_go_round_for_ever_are_found(monkeypatch):
    monkeypatch.setattr(freecell.Rules, "gains", lambda self: self.legal_moves())
    monkeypatch.setattr(freecell.Rules, "stuck", lambda self: not self.legal_moves())
    monkeypatch.setattr(check, "source_files", dict)
    result = command("check", "freecell")
    assert result.status == 1 and "Rules: FAILED\nfreecell's gains go round for ever" in result.out


def test_a_notation_with_only_words_passes_and_plays(monkeypatch):
    only_words = type("Moves", (Notation,), {"word": golf_notation.Moves.word})
    monkeypatch.setattr(golf_notation, "Moves", only_words)
    check_rules(GOLF, deals=1)
    assert "Legal: " in command("replay", "golf", "--deal", 1, "turn").out
    assert "Legal: " in command("play", "--game", "golf", "--deal", 1, "--script", "turn").out


def test_a_game_that_is_never_won_and_ends_at_once_does_not_hang(monkeypatch):
    monkeypatch.setattr(golf.Rules, "stuck", lambda self: True)
    monkeypatch.setattr(plays, "board_search", lambda kind, deal: SimpleNamespace(line=b""))
    monkeypatch.setattr(soak, "WasmBoard", MagicMock())
    with pytest.raises(UserError, match="no game of golf lasts 8 moves"):
        soak.soak({}, games=2, kinds=[GOLF])


@pytest.mark.parametrize("method", ["picture", "fields", "why_not", "table_form"])
def test_a_notation_that_would_crash_a_command_is_found(monkeypatch, method):
    monkeypatch.setattr(golf_notation.Moves, method, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        check_rules(GOLF, deals=1)


def test_a_page_that_is_too_long_is_found():
    page = {"lib/solitaire/games/golf.txt": b"# Buttons\nA|Play\n# Long\n" + b"Words\n" * 14}
    with pytest.raises(ProblemError, match="Words"):
        check_pages(GOLF, files(source=True) | page)


def test_a_table_that_offers_no_move_is_found():
    path = "lib/solitaire/games/golf.py"
    fault = b"\nall_spots = Table.spots\nTable.spots = lambda self, legal: all_spots(self, [])\n"
    with pytest.raises(ProblemError, match="spots leaves out"):
        check_table(GOLF, files(source=True) | {path: files(source=True)[path] + fault})


@pytest.mark.full
def test_a_shipped_game_passes():
    result = command("check", "golf")
    assert result.status == 0 and result.out.count(": ok, ") == 5
