import contextlib
import random
import sys

import pytest

from pybadge_solitaire.bench.plays import winning_plays
from pybadge_solitaire.drive.contents import linked_files, source_files
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.interpreter import FILE_PREFIX
from pybadge_solitaire.sim.machine import BoardCrashError, Machine
from rig import (
    ACES_HIGH,
    KINDS,
    PYRAMID,
    SAVE,
    Board,
    files,
    line,
    save_file,
    saved,
    sealed,
)
from screen_checks import assert_sprites_show_the_rules, assert_text_fits

TABLE = "lib/solitaire/games/pyramid.py"


def failing(when, words="turn"):
    """A board whose Pyramid table raises an error whenever a condition holds."""
    fault = f"""
class Table(Table):
    def figures(self):
        if {when}:
            raise MemoryError("w" * 99 + " word" * 99)
        return super().figures()
"""
    table = files(source=True)[TABLE] + fault.encode()
    board = Board({TABLE: table, SAVE: save_file(sealed(saved(words=words, total=12), 1))})
    board.crashes_are_fatal = False
    return board.restart()


def test_an_error_gets_a_short_screen_and_a_press_resumes_from_the_save():
    board = failing("len(self.player.game.moves) == 3").do("B wait:400 B")
    assert board.shows("MemoryError") and board.shows("Pyramid, deal 1")
    assert not board.shows("Traceback") and "figures" in board.crashes[0]
    assert_text_fits(board)
    assert len(board.do("wait:3000 A").game.moves) == 2 and board.screen == "table"


@pytest.mark.parametrize("linked", [False, True], ids=["source", "linked"])
def test_the_error_screen_names_the_source_file_and_line(linked):
    sources, path = source_files(), "lib/solitaire/screens/credits.py"
    sources[path] += b"\nraise ValueError('a slip')\n"
    line = sources[path].count(b"\n")
    machine = Machine(linked_files(sources) if linked else sources, seed=1)
    machine.crashes_are_fatal = False
    Driver(machine.power_on()).begin().choose("Credits")
    assert f"ValueError: a slip screens/credits.py, line {line} " in " ".join(machine.text())


@pytest.mark.parametrize(
    "folders",
    [("engine/", "lib/solitaire/"), "lib/solitaire/linked/adafruit_"],
    ids=["ours", "library"],
)
@pytest.mark.parametrize("words", ["W" * 99, ("W" * 13 + " ") * 9, "word " * 99], ids=len)
def test_the_error_screen_fits_the_longest_words_path_and_title(words, folders):
    kind = max(KINDS, key=lambda kind: len(kind.title))
    board = Board.at(kind, 999_999)
    board.crashes_are_fatal = False
    font = board.interpreter.modules["solitaire.drawing.font"].FONT
    paths = [path for path in files(source=True) if path.startswith(folders)]
    shown = [path.removeprefix("lib/solitaire/") for path in paths if path.endswith(".py")]
    path = max(shown, key=lambda path: font.measure(path.encode()))
    fault = compile(
        "\n" * 998 + f"raise NotImplementedError({words!r})", FILE_PREFIX + path, "exec"
    )
    for _ in range(2):  # the second error in a row sets the game aside
        board.app.director.screen.press = lambda *_: exec(fault)
        board.do("A")
    text = " ".join(board.text())
    assert f"{path[-25:]}, line 999 {kind.title}, deal 999999" in text and "That game waits" in text
    assert f"NotImplementedError: {words[:4]}" in text
    assert_text_fits(board)
    board.app.director.screen.press = lambda *_: exec(fault)
    assert board.do("A").shows("keeps failing")
    assert_text_fits(board)


def test_a_save_that_fails_again_at_once_waits_and_can_be_dealt_anew_at_no_cost():
    board = failing("self.player.game.deal == 1")
    assert board.do("A").shows("That game waits")
    assert_text_fits(board)
    board.do("A wait:1000").restart()
    assert board.screen == "table" and board.player.kind == ACES_HIGH.index
    assert board.choose("Switch game").shows("Waits for its files")
    assert_text_fits(board.choose("Pyramid"))
    assert board.choose("Deal anew").player.kind == PYRAMID.index
    assert board.game.deal != 1 and board.player.total == 12 and not board.tally()[0]
    assert len(board.crashes) == 2


def test_a_fault_that_never_goes_leaves_the_save_alone():
    save = save_file(sealed(saved(words="turn"), 1))
    board = Board({"lib/solitaire/screens/table.py": b"raise MemoryError", SAVE: save})
    board.crashes_are_fatal = False
    board.restart().do("A A A A A A wait:3000")
    assert board.shows("keeps failing") and not board.drive.flash.erases


@pytest.mark.parametrize("path", ["engine/pyramid.py", TABLE])
def test_a_typo_in_a_game_lets_the_others_play_and_once_mended_the_game_goes_on(path):
    mended = files(source=True)[path]
    save = save_file(sealed(saved(words="turn turn"), 1))
    board = Board({path: mended + b"PASSES = three\n", SAVE: save})
    board.crashes_are_fatal = False
    assert board.restart().do("A").shows("That game waits")
    assert board.do("A deal wait:3000").player.kind == ACES_HIGH.index
    assert board.choose("Switch game").choose("Pyramid").choose("Go on with it").crashes[2]
    while board.screen == "notice":
        board.do("A")
    assert (board.player.kind, len(board.game.moves)) == (ACES_HIGH.index, 1)
    board.app.close()  # as when the computer writes the mended file
    board.drive.copy_in({path: mended})
    board.restart().choose("Switch game").choose("Pyramid").choose("Go on with it")
    assert (board.game.deal, len(board.game.moves)) == (1, 2) and not board.tally()[0]


def test_in_the_simulator_an_error_is_a_failure():
    board = failing("len(self.player.game.moves) == 2")
    board.crashes_are_fatal = True
    with pytest.raises(BoardCrashError, match="MemoryError"):
        board.do("B")


def test_an_error_after_play_has_resumed_does_not_set_the_game_aside():
    board = failing("len(self.player.game.moves) == 2").do("B wait:300 A").choose("Hint")
    board.break_next_press()
    assert not board.do("LEFT").shows("waits") and board.do("A").game.deal == 1


def test_the_error_screen_needs_no_large_piece_of_memory():
    board = Board.at(words="turn")
    board.crashes_are_fatal, board.largest_piece = False, 400
    board.break_next_press()
    assert board.do("A").shows("Something went wrong") and len(board.crashes) == 1
    board.largest_piece = 2048
    assert board.do("A").screen == "table" and len(board.game.moves) == 1


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_result_needs_no_large_piece_of_memory(kind):
    deal, moves = winning_plays(kind, 1)[0]
    board = Board.at(kind, deal)
    board.largest_piece = 1024
    board.driver.play(moves)
    assert board.do("wait:15000").app.director.screen.ending.won and not board.crashes


# Every kind of step, from a game with one move made.
STEPS = {
    "start": lambda board: board.power_on().settle(),
    "cursor": lambda board: board.do("LEFT wait:50"),
    "move": lambda board: board.do("B"),
    "undo": lambda board: board.do("SELECT"),
    "save": lambda board: board.do("B wait:400"),
    "menu": lambda board: board.do("START DOWN B"),
    "hint": lambda board: board.choose("Hint"),
    "page": lambda board: board.choose("Rules").do("RIGHT"),
    "labels": lambda board: board.choose("Deal by number"),
    "question": lambda board: board.choose("Restart"),
}


def out_of_memory_at(count, board, action):
    """Fail the board's count-th call. Returns how many calls there were."""
    calls = 0

    def on_call(frame, _event, _argument):
        nonlocal calls
        if frame.f_code.co_filename.startswith(FILE_PREFIX) and in_a_step(frame.f_back):
            calls += 1
            if calls == count:
                raise MemoryError("memory allocation failed")

    def stop_at_the_error(step=board.step):
        step()
        if board.crashes:
            raise InterruptedError

    before, board.step = sys.gettrace(), stop_at_the_error
    sys.settrace(on_call)
    try:
        with contextlib.suppress(InterruptedError):
            action(board)
    finally:
        sys.settrace(before)
        del board.step
    return calls


def in_a_step(frame):
    while frame and (frame.f_code.co_name, frame.f_code.co_filename[-6:]) != ("step", "app.py"):
        frame = frame.f_back
    return frame


@pytest.mark.parametrize("step", STEPS)
def test_out_of_memory_at_any_step_gets_the_screen_and_then_the_game_back(step, size):
    def ready():
        board = Board.at(deal=69, words="turn", total=12)
        board.crashes_are_fatal = False
        return board

    calls, shown = out_of_memory_at(0, ready(), STEPS[step]), 0
    for count in random.Random(1).sample(range(1, calls + 1), min(calls, size(6, 100))):
        board = ready()
        out_of_memory_at(count, board, STEPS[step])
        if board.crashes:  # sound, lights and the bold font do without
            board.settle()
            assert board.shows("MemoryError") and len(board.crashes) == 1, count
            board.do("wait:300 A")  # sooner, it could be a double tap of the A that led here
            assert (board.screen, board.game.deal, board.player.total) == ("table", 69, 12), count
            assert_sprites_show_the_rules(board)
            made = len(board.do("turn").finish_saving().game.moves)
            assert len(board.restart().game.moves) == made > 0
            shown += 1
    assert shown


def test_a_win_is_kept_even_if_its_result_keeps_failing():
    words = line(PYRAMID, 69)
    broken = {"lib/solitaire/controls/outcome.py": b"raise MemoryError"}
    board = Board({SAVE: save_file(sealed(saved(PYRAMID, 69, words[:-1]), 1))} | broken).restart()
    board.crashes_are_fatal = False
    board.do("A wait:1500 A wait:1500 A")
    assert len(board.crashes) == 2 and not board.game.moves
    assert board.player.total == 50 and board.tally()[:2] == [1, 1]


def test_start_during_the_winning_move_opens_the_menu_with_the_win_booked():
    board = Board.at(PYRAMID, 69, line(PYRAMID, 69)[:-1]).do("A START")
    assert board.screen == "menu" and board.tally()[:2] == [1, 1] and board.shows("Total +50")
