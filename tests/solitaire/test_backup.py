import struct
import zlib

import pytest

from builds import built
from pybadge_solitaire.bench.budgets import RESIDENT_LIMIT
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.sim.driver import Driver
from rig import ACES_HIGH, DATA, PYRAMID, SAVE, Board, command, line, save_file, saved, sealed
from screen_checks import assert_text_fits
from solitaire.saving import record

BACKUP = "restore.sav"
QUESTION = "Replace save with restore.sav?"
OURS = save_file(sealed(saved(ACES_HIGH, 2, "QC 3C", total=77), 3))


def with_backup(backup, on_usb=True, words=""):
    """A board whose file and nvm are both far ahead of any backup."""
    board = Board({SAVE: save_file(sealed(saved(total=-5), 900)), BACKUP: backup})
    newest = sealed(saved(deal=69, words=words, total=-9), 901)
    board.nvm[: len(newest)] = newest
    if on_usb:
        board.plug_in()
    return board.restart()


def answer_yes(board):
    assert board.shows(QUESTION)
    assert_text_fits(board)
    return board.do("RIGHT A")


def without_backup(board):
    del board.drive.entries[BACKUP]
    return board.restart()


@pytest.mark.parametrize(
    "name", ["", "format-1.sav", "format-2.sav", "format-2-played.sav", "format-3-played.sav"]
)
def test_a_backup_of_any_format_replaces_a_newer_save_for_good(name):
    backup = (DATA / name).read_bytes() if name else OURS
    expected = Board({SAVE: backup}).restart().state()
    board = answer_yes(with_backup(backup))
    assert board.shows("Backup restored") and board.state() == expected
    assert_text_fits(board)
    assert without_backup(board).state() == expected and not board.shows(QUESTION)


def test_a_restored_backup_reaches_the_save_file_and_is_played_on():
    board = answer_yes(with_backup(OURS, on_usb=False)).do("A deal").finish_saving()
    assert board.drive.contents(BACKUP) == OURS
    alone = Board({SAVE: board.drive.contents(SAVE)}).restart()
    assert (alone.player.total, len(alone.game.moves)) == (77, 3)


@pytest.mark.parametrize("button", ["A", "B"])
def test_a_backup_left_on_the_drive_never_undoes_later_play_unasked(button):
    board = answer_yes(with_backup(OURS)).do("A deal wait:61000").restart()
    assert board.shows(QUESTION)
    assert len(board.do(button).game.moves) == 3 and not board.shows(QUESTION)
    assert len(answer_yes(board.restart()).game.moves) == 2


def test_a_backup_is_offered_over_a_finished_game_and_on_a_new_board():
    for board in (with_backup(OURS, words=line(PYRAMID, 69)), Board({BACKUP: OURS}).restart()):
        assert answer_yes(board.do("wait:3000")).do("A").player.total == 77
        assert board.screen == "table"


def from_the_future():
    head = bytearray(sealed(saved(), 1))
    struct.pack_into("<H", head, 4, record.FORMAT + 1)
    struct.pack_into("<I", head, record.CRC_AT, zlib.crc32(head[: record.CRC_AT]))
    return save_file(sealed(saved(), 1), head)


@pytest.mark.parametrize(
    ("backup", "cause"),
    [
        (b"", "no saved game"),
        (OURS[:4700], "no saved game"),
        (OURS[:20480], "cut short"),
        (OURS + b"x", "too large"),
        (from_the_future(), "newer"),
    ],
    ids=["empty", "cut in a record", "cut after one", "too long", "newer"],
)
def test_a_backup_that_cannot_be_used_is_named_as_stats_names_it(backup, cause, tmp_path):
    board = with_backup(backup)
    words = " ".join(" ".join(board.text()).split())
    assert BACKUP in words and cause in words
    (tmp_path / BACKUP).write_bytes(backup)
    stats = command("stats", tmp_path / BACKUP)
    assert stats.refused(cause) and BACKUP + stats.err.partition(BACKUP)[2].rstrip() in words
    assert_text_fits(board)
    assert (board.do("A").screen, board.player.total) == ("table", -9)


def test_the_compiled_program_restores_a_full_old_backup_within_the_limit_on_memory():
    with WasmBoard(built(False) | {BACKUP: (DATA / "format-1.sav").read_bytes()}) as board:
        driver = Driver(board.power_on())
        board.settle()
        for button in ("RIGHT", "A", "A"):
            driver.press(button)
            board.settle()
        assert (board.look()["total"], board.look()["moves"]) == (-2, [35, 10, 254])
        assert board.heap()[1] <= RESIDENT_LIMIT
