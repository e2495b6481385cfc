import pytest

from pybadge_solitaire.sim.machine import BoardCrashError
from rig import (
    SAVE,
    Board,
    files,
    save_file,
    saved,
    sealed,
)
from screen_checks import assert_text_fits

TABLE = "lib/solitaire/games/pyramid.py"


def failing(when, words="turn"):
    """A board whose Pyramid table raises an error whenever a condition holds."""
    start = b"    def figures(self) -> tuple[str, ...]:\n"
    fault = f"        if {when}: raise MemoryError('w' * 99 + ' word' * 99)\n".encode()
    table = files(source=True)[TABLE].replace(start, start + fault)
    board = Board({TABLE: table, SAVE: save_file(sealed(saved(words=words, total=12), 1))})
    board.crashes_are_fatal = False
    return board.restart()


def test_an_error_gets_a_short_screen_and_a_press_resumes_from_the_save():
    board = failing("len(self.player.game.moves) == 3").do("B wait:400 B")
    assert board.shows("MemoryError") and board.shows("Pyramid, deal 1")
    assert not board.shows("Traceback") and "figures" in board.crashes[0]
    assert_text_fits(board)
    assert len(board.do("wait:3000 A").game.moves) == 2 and board.screen == "table"


def test_a_save_that_fails_again_at_once_is_set_aside():
    board = failing("self.player.game.deal == 1")
    assert board.do("A").shows("set aside")
    assert_text_fits(board)
    board.do("A wait:1000").restart()
    assert board.screen == "table" and board.game.deal != 1 and board.player.total == 12
    assert len(board.crashes) == 2


def test_a_fault_that_never_goes_leaves_the_save_alone():
    board = failing("True").do("A A A A A A wait:3000")
    assert board.shows("MemoryError") and not board.drive.flash.erases


def test_in_the_simulator_an_error_is_a_failure():
    board = failing("len(self.player.game.moves) == 2")
    board.crashes_are_fatal = True
    with pytest.raises(BoardCrashError, match="MemoryError"):
        board.do("B")


def test_an_error_after_play_has_resumed_does_not_set_the_game_aside():
    board = failing("len(self.player.game.moves) == 2").do("B wait:300 A").choose("Hint")
    board.break_next_press()
    assert not board.do("LEFT").shows("set aside") and board.do("A").game.deal == 1
