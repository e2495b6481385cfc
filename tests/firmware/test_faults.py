"""Faults that only the real firmware showed."""

import random
from statistics import mean

from emulated import INSTALLED
from pybadge_solitaire.emulator.drive import board_with
from rig import files


def at_a_table(firmware):
    board = board_with(firmware, files() | INSTALLED).boot()
    board.tap("B")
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
