"""Faults that only the real firmware showed."""

import random
from statistics import mean

import pytest

from emulated import INSTALLED, holding
from pybadge_solitaire.drive import folder
from pybadge_solitaire.drive.contents import editable_files
from pybadge_solitaire.emulator.console import failures
from pybadge_solitaire.emulator.drive import board_with
from pybadge_solitaire.games.kinds import KINDS, kind_named
from pybadge_solitaire.sim.boards import BUTTONS
from rig import SAVE, files, line, saved

# The pin is set once for each start, and only the first is passed on to the game.
LAUNCHER = """
import board, digitalio, supervisor
pin = digitalio.DigitalInOut(board.D12)
pin.switch_to_output()
pin.value = True
if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
    supervisor.set_next_code_file("/{}code.py", sticky_on_reload=True)
    supervisor.reload()
"""

# Reads backlogs while the keys are scanned at every tick, and sets the pin for each press.
HASTY_READER = b"""
import board, digitalio, keypad
from code import app
pin = digitalio.DigitalInOut(board.D12)
pin.switch_to_output()
app.hardware.keys.deinit()
app.hardware.keys = keypad.ShiftRegisterKeys(
    clock=board.BUTTON_CLOCK, data=board.BUTTON_OUT, latch=board.BUTTON_LATCH,
    key_count=8, value_when_pressed=True, interval=0.001, max_events=4000
)
while True:
    began = app.hardware.ticks()
    while app.hardware.ticks() - began < 30:
        pass
    while app.session.buttons.poll(0) >= 0:
        pin.value = True
"""

# Opens every game's table, and sets the pin after each one that has raised no error.
EVERY_TABLE = """
import board, digitalio
pin = digitalio.DigitalInOut(board.D12)
pin.switch_to_output()
scope = {{"__file__": "/{0}code.py", "__name__": "game"}}
with open(scope["__file__"]) as file:
    exec(file.read(), scope)
app = scope["app"]
for kind in range({1} + 1):
    while app.loading:
        app.step()
    if app.failures:
        break
    pin.value = True
    app.start_game(kind % {1})
"""


def at_a_table(firmware):
    board = board_with(firmware, files() | INSTALLED).boot()
    for button in "AB":  # Pyramid, and then past its buttons
        board.tap(button)
        board.settle()
    board.run(3500)  # the first save
    return board


def ms_until_drawn(board, button):
    began, pixels = board.now, board.count.pixels
    board.set_button(button, True)
    while board.count.pixels == pixels:
        board.run(0.25)
        assert board.now < began + 100
    return board.now - began


def test_idle_the_cpu_sleeps_and_yet_a_press_is_answered_at_once(firmware):
    board, chance, waits = at_a_table(firmware), random.Random(1), []
    cycles, asleep = board.count.cycles, board.count.asleep
    board.run(1000)
    assert (board.count.asleep - asleep) / (board.count.cycles - cycles) > 0.85
    for button in ["LEFT", "RIGHT"] * 20:
        waits.append(ms_until_drawn(board, button))
        board.run(25)
        board.set_button(button, False)
        board.run(chance.uniform(70, 110))
    assert mean(waits) < 20 and max(waits) < 30


def in_folder(program, home):
    return {home + path: data for path, data in folder.contents(program, home).items()}


def signals_of(board):
    """A list that grows each time that the pin is set."""
    signals = []
    board.on_d12 = lambda high: high and signals.append(board.now)
    return signals


def test_quit_returns_to_a_launcher_whose_choice_was_sticky(firmware):
    home = "apps/solitaire/"
    launcher = {"code.py": LAUNCHER.format(home).encode()}
    board = board_with(firmware, in_folder(files(), home) | launcher | INSTALLED)
    starts = signals_of(board)
    board.boot()
    for button in ("A", "B", "START", "UP", "A"):
        assert len(starts) == 1
        board.run(600)
        board.settle()
        board.tap(button)
    board.run(2000)
    assert len(starts) == 2, board.console.decode()


def test_no_press_is_lost_to_a_scan_that_comes_while_the_queue_is_read(firmware):
    board = board_with(firmware, files() | {"code.txt": HASTY_READER})
    presses, chance = signals_of(board), random.Random(1)
    board.switch_on()
    board.run(4000)
    changes = 1501  # the last leaves them down
    for change in range(changes):
        for button in BUTTONS:
            board.set_button(button, change % 2 == 0)
        board.run(chance.uniform(2.2, 3))
    board.run(500)
    assert len(presses) == (changes + 1) // 2 * len(BUTTONS), board.console.decode()


def test_a_page_that_a_stale_word_points_to_leaves_room_for_the_largest_table(firmware):
    klondike, program = kind_named("klondike"), editable_files()
    program["lib/solitaire/games/klondike.py"] += b"# edited\n"
    save = {SAVE: holding(saved(klondike, 1, line(klondike, 1)[:40]))}
    board = board_with(firmware, program | save).boot()
    board.run(3000)
    hint_and_move = "START A A SELECT "
    rules_and_back = "START DOWN DOWN DOWN A RIGHT RIGHT RIGHT B"
    for button in (hint_and_move + rules_and_back).split():
        board.settle()
        board.tap(button)
        board.settle()
        board.run(500)
    assert not failures(board.console)


@pytest.mark.parametrize("source", [False, True])
def test_every_game_opens_from_the_longest_folder_with_its_table_edited(firmware, source):
    program = editable_files(None) if source else files()
    home = "x" * folder.longest(program) + "/"
    tables = [path for path in program if path.startswith("lib/solitaire/games/")]
    edits = {path: program[path] + b"#\n" for path in tables if path.endswith(".py")}
    script = {"code.py": EVERY_TABLE.format(home, len(KINDS)).encode()}
    board = board_with(firmware, in_folder(program | edits, home) | script | INSTALLED)
    opened = signals_of(board)
    board.switch_on()
    while len(opened) <= len(KINDS):
        assert board.now < 5000 * len(KINDS), board.console.decode()
        board.run(500)
